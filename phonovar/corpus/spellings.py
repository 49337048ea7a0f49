"""Names that users spell in more than one way, such as `Men` and `men`."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from phonovar.corpus.recordings import NOTE, Finding, Listing
from phonovar.errors import InputError
from phonovar.formats.text import require_legible


def one_spelling(
    names: Iterable[str], noun: str, where: str
) -> tuple[dict[str, str], list[Finding]]:
    """Each name's most common spelling among those that are alike."""
    counts = Counter(names)
    require_legible(counts, where)
    chosen, findings = {name: name for name in counts}, []
    for spellings in alike(name for name, _ in counts.most_common()):
        chosen |= dict.fromkeys(spellings, spellings[0])
        findings.append(Finding(NOTE, f"{_listed(spellings)} were read as one {noun}", where))
    return chosen, findings


def settle_words(listing: Listing, where: str, typed: bool = False) -> None:
    """Give each word one spelling, unless its capitals may be SAMPA's, as in `sIt` and `E`.

    A pair as short as `E` and `e` is in doubt: it is refused if `typed` in a spreadsheet, which
    changes capitals unasked.
    """
    words, apart = [recording.text for recording in listing.recordings], set()
    for spellings in alike(words):
        plain = all(s in (s.lower(), s.upper(), s.capitalize(), s.title()) for s in spellings)
        if plain and len(spellings[0]) > 2:
            continue
        if plain and typed:
            raise InputError(
                f"{where}: {_listed(spellings)} could be one word or two; spell them alike, "
                "or let them differ in more than capitals"
            )
        apart.update(spellings)
        what = f"{_listed(spellings)} were kept as different words"
        listing.findings.append(Finding(NOTE, what, where))
    chosen, findings = one_spelling((word for word in words if word not in apart), "word", where)
    listing.findings += findings
    listing.recordings = [r._replace(text=chosen.get(r.text, r.text)) for r in listing.recordings]


def alike(names: Iterable[str]) -> list[list[str]]:
    """The groups of names that differ only in capitals, spaces or a final point."""
    groups = defaultdict(list)
    for name in dict.fromkeys(names):
        groups[folded(name)].append(name)
    return [group for group in groups.values() if len(group) > 1]


def folded(name: str) -> str:
    return " ".join(name.casefold().split()).rstrip(".") or name


def _listed(names: list[str]) -> str:
    return " and ".join(f'"{name}"' for name in names)
