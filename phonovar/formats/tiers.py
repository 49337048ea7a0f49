"""Choosing the tier that holds a speaker's phones or words."""

import re

from phonovar.errors import InputError
from phonovar.formats.files import AnyPath
from phonovar.formats.textgrid import Interval, Tier

USUAL_NAMES = {
    "phone": "phones?|phons|phonemes?|phonetic|segments?|MAU",
    "word": "words?|ORT|ORT-MAU",
}


def choose_tier(
    path: AnyPath,
    tiers: list[Tier],
    tier: str | int | None,
    kind: str,
    speaker: str,
    notes: list[str],
) -> list[Interval]:
    """A tier by name or number; by default the usual one for `kind`, "phone" or "word"."""
    usable = {n: t.name.strip() for n, t in enumerate(tiers, 1) if t.intervals is not None}
    if tier is None:
        matches = _usual(usable, kind, speaker, notes)
    else:
        name = str(tier).replace("{speaker}", speaker).strip()
        matches = [n for n in usable if usable[n] == name]
        if not matches or isinstance(tier, int):
            matches = [n for n in usable if str(n) == name]
    if len(matches) != 1:
        wanted = f"could hold the {kind}s" if tier is None else f"is named {tier}"
        listed = ", ".join(
            f'{n} "{t.name}"{"" if n in usable else " (points, or no times)"}'
            for n, t in enumerate(tiers, 1)
        )
        raise InputError(
            f"{path}: {'more than one' if matches else 'no'} interval tier {wanted}. "
            f"Its tiers are {listed}; set tier to a name or a number"
        )
    return tiers[matches[0] - 1].intervals or []


def _usual(names: dict[int, str], kind: str, speaker: str, notes: list[str]) -> list[int]:
    # Aligners name a speaker's tier `Ann - phones`, and ELAN's users `phones@Ann`.
    usual = re.compile(rf"(?:(.*) - )?(?:{USUAL_NAMES[kind]})(?:@(.*))?", re.IGNORECASE)
    owners = {n: m[1] or m[2] or "" for n, name in names.items() if (m := usual.fullmatch(name))}
    own = [n for n in owners if owners[n] == speaker] or [
        n for n in owners if owners[n].casefold() == speaker.casefold()
    ]
    if own and speaker:
        return own
    if speaker and len(owners) == 1 and any(owners.values()):
        [n] = owners
        notes.append(f'tier "{names[n]}" was read for speaker {speaker}, but names another speaker')
    return list(owners or names)
