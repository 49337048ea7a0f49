"""The config's choice among a corpus's recordings, and the rate at which to analyse them."""

import os
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from fnmatch import fnmatchcase
from typing import Any

from phonovar import limits
from phonovar.corpus.patterns import user_path
from phonovar.corpus.recordings import LEFT_OUT, PROBLEM, Finding, Listing, Recording
from phonovar.errors import InputError
from phonovar.formats.audio import header
from phonovar.formats.text import composed
from phonovar.names import natural, some

LOWEST_RATE, HIGHEST_RATE = 4000, 48_000
EXCLUDED = "excluded in the config"


def select_tokens(listing: Listing, settings: dict[str, Any]) -> None:
    """Keep the chosen tokens, in natural order."""
    _select(listing, settings, "variance")
    _keep_named(listing, settings["words"], "variance.words", "word", lambda r: r.text)
    if settings["sessions"] == "separate" and not all(r.session for r in listing.recordings):
        raise InputError(
            "variance.sessions is separate, but not every token has a session; "
            "put {session} in the pattern, or a session column in the manifest"
        )
    counts = Counter(cell_of(token, settings["sessions"]) for token in listing.recordings)
    for (speaker, word, _), count in counts.items():
        if min(count, settings["max_tokens"] or count) > limits.TOKENS_PER_CELL:
            raise InputError(
                f"{speaker} has {count:,} tokens of {word}, past the limit of "
                f"{limits.TOKENS_PER_CELL:,} in a cell; set variance.max_tokens"
            )
    _require(listing, "variance", 1)


def select_sentences(listing: Listing, settings: dict[str, Any]) -> None:
    """Keep the chosen sentences, in natural order."""
    _select(listing, settings, "identification")
    seen: dict[tuple[str, str, str, int | None], Recording] = {}
    for recording in listing.recordings:
        first = seen.setdefault(
            (recording.speaker, recording.session, recording.text, recording.set), recording
        )
        if first is not recording:
            listing.problem(
                f"{first.audio} and {recording.audio}: two files for sentence {first.text} "
                f"of speaker {first.speaker}; rename or exclude one"
            )
    listing.recordings = sorted(seen.values(), key=lambda r: (natural(r.speaker), natural(r.text)))
    _require(listing, "identification", 1 if settings["unknown"] else 2)


SELECTORS = {"variance": select_tokens, "identification": select_sentences}


def cell_of(token: Recording, sessions: str) -> tuple[str, str, str]:
    """Speaker, word and, if they are kept apart, recording session."""
    return token.speaker, token.text, token.session if sessions == "separate" else ""


def cells_of(tokens: list[Recording], sessions: str) -> list[dict[str, str]]:
    """What names each cell, in the order of their first tokens."""
    return [
        {"speaker": speaker, "word": word} | ({"session": session} if session else {})
        for speaker, word, session in dict.fromkeys(cell_of(token, sessions) for token in tokens)
    ]


def common_rate(listing: Listing) -> int:
    rates: Counter[int] = Counter()
    for path in {recording.audio for recording in listing.recordings}:
        with suppress(InputError):  # reported, with every other problem, when the file is read
            rates[header(path)[0]] += 1
    common = max(sorted(rates), key=rates.__getitem__, default=HIGHEST_RATE)
    if common < LOWEST_RATE:
        raise InputError(
            f"{listing.recordings[0].audio}: the corpus's rate, {common} Hz, is too low for speech"
        )
    return common


def _select(listing: Listing, settings: dict[str, Any], study: str) -> None:
    if len(listing.recordings) > limits.RECORDINGS:
        raise InputError(f"{study}.corpus: past the limit of {limits.RECORDINGS:,} recordings")
    listing.recordings.sort(
        key=lambda r: (natural(r.speaker), natural(r.session), natural(r.audio), r.start or 0)
    )
    _exclude(listing, settings["exclude"], study)
    _keep_named(listing, settings["speakers"], f"{study}.speakers", "speaker", lambda r: r.speaker)


def _exclude(listing: Listing, entries: list[str], study: str) -> None:
    """An entry is the end of a path, with or without its extension, or a sentence id."""
    if not entries:
        return
    wanted = {composed(user_path(entry)): entry for entry in entries}
    globs = [entry for entry in wanted if "*" in entry]
    # What has a problem, or was already left out, may be excluded too.
    others = [Recording(f.where, "", "") for f in listing.findings if f.where]
    used: set[str] = set()
    kept, excluded = [], set()
    for recording in listing.recordings + others:
        parts = composed(os.path.abspath(recording.audio)).split("/")
        names = {composed(recording.audio), *("/".join(parts[i:]) for i in range(len(parts)))}
        names |= {os.path.splitext(name)[0] for name in names}
        if study == "identification":
            names |= {recording.text, f"{recording.speaker}/{recording.text}"}
        hits = names & wanted.keys()
        hits |= {glob for glob in globs if any(fnmatchcase(name, glob) for name in names)}
        used |= hits
        if hits:
            excluded.add(recording.audio)
        if recording.speaker and hits:
            listing.leave_out(EXCLUDED, recording.audio)
        elif recording.speaker:
            kept.append(recording)
    listing.findings = [
        Finding(LEFT_OUT, EXCLUDED, f.where) if f.level == PROBLEM and f.where in excluded else f
        for f in listing.findings
    ]
    if unused := [entry for name, entry in wanted.items() if name not in used]:
        raise InputError(f"{study}.exclude: no recording matches {some(unused)}")
    listing.recordings = kept


def _keep_named(
    listing: Listing, names: str | list[str], key: str, noun: str, of: Callable[[Recording], str]
) -> None:
    if names == "all":
        return
    wanted, present = set(map(composed, names)), Counter(map(of, listing.recordings))
    if missing := sorted(wanted - present.keys()):
        known = some(sorted(present, key=natural), 20)
        message = f"{key}: the corpus has no {noun} {some(missing)}; it has {known or 'none'}"
        raise InputError("\n".join([message, *listing.problems[:20]]))
    for name, count in present.items():
        if name not in wanted:
            listing.leave_out(f"recordings of a {noun} not in {key}", name, count)
    listing.recordings = [recording for recording in listing.recordings if of(recording) in wanted]


def _require(listing: Listing, study: str, least: int) -> None:
    speakers = sorted({recording.speaker for recording in listing.recordings})
    if len(speakers) > limits.SPEAKERS:
        raise InputError(
            f"{study}.corpus: {len(speakers):,} speakers, past the limit of {limits.SPEAKERS:,}"
        )
    if len(speakers) < least:
        found = (
            f"only one speaker, {speakers[0]}; it takes two" if speakers else "no usable recording"
        )
        raise InputError("\n".join([f"{study}.corpus has {found}", *listing.reasons[:20]]))
