"""Names that users spell in more than one way, such as `Men` and `men`."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from phonovar.corpus.recordings import NOTE, Finding
from phonovar.errors import InputError
from phonovar.formats.text import require_legible


def one_spelling(
    names: Iterable[str], noun: str, where: str
) -> tuple[dict[str, str], list[Finding]]:
    """Each name's most common spelling among those that differ only in capitals or spaces.

    In SAMPA a capital is another sound, so `sIt` and `sit` stay apart, and a pair as short as
    `E` and `e` is refused if they are words.
    """
    counts = Counter(names)
    require_legible(counts, where)
    chosen, findings = {name: name for name in counts}, []
    for spellings in alike(name for name, _ in counts.most_common()):
        listed = " and ".join(f'"{name}"' for name in spellings)
        if noun == "word" and not all(map(_has_plain_capitals, spellings)):
            findings.append(Finding(NOTE, f"{listed} were kept as different words", where))
        elif noun == "word" and len(spellings[0]) < 3:
            raise InputError(
                f"{where}: {listed} could be one word or two; spell them alike, "
                "or let them differ in more than capitals"
            )
        else:
            chosen |= dict.fromkeys(spellings, spellings[0])
            findings.append(Finding(NOTE, f"{listed} were read as one {noun}", where))
    return chosen, findings


def alike(names: Iterable[str]) -> list[list[str]]:
    """The groups of names that differ only in capitals, spaces or a final point."""
    groups = defaultdict(list)
    for name in dict.fromkeys(names):
        groups[folded(name)].append(name)
    return [group for group in groups.values() if len(group) > 1]


def folded(name: str) -> str:
    return " ".join(name.casefold().split()).rstrip(".") or name


def _has_plain_capitals(name: str) -> bool:
    return name in (name.lower(), name.upper(), name.capitalize(), name.title())
