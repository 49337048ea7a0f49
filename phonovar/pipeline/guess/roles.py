"""Which part of a path is the speaker, the word, the sentence, the session or the take."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from itertools import permutations

from phonovar.pipeline.guess.layout import Layout, Roles

# A column has a role if all its values are like this. The first that fits counts.
HINTS = {
    "speaker": r"(s|sp|spk|spkr|speaker|sub|subj|subject|p|participant|talker|[mf])[-_ ]?\d+",
    "session": r"(ses|sess|session|day|visit|week)[-_ ]?\w{1,3}|\d{4}-?\d\d-?\d\d"
    r"|pre|post|before|after|baseline|follow-?up",
    "take": r"(t|take|r|rep|trial|token)[-_ ]?\d+",
    "word": r"(w|word|item)[-_ ]?\d+|zero|one|two|three|four|five|six|seven|eight|nine|ten",
    "sentence": r"(sent|sentence|utt)[-_ ]?\d+",
    "part": r"(.*[-_ ])?(train(ing)?|test|dev|eval(uation)?|enroll?ed|strangers|controls?"
    r"|patients?|(fe)?males?|(wo)?men|dr\d)([-_ ](all|clean|other|set).*)?",
}
CLEAR_RATIO = 2
MOST_READINGS = 6


@dataclass(frozen=True)
class Reading:
    """The ways to read a layout, the likeliest first."""

    layout: Layout
    options: list[Roles]
    settled: bool = True  # whether the first can be used without asking


def hinted(layout: Layout) -> Roles:
    roles: Roles = {}
    for i, values in layout.values.items():
        for role, hint in HINTS.items():
            if role not in roles.values() and all(re.fullmatch(hint, v, re.I) for v in values):
                roles.setdefault(i, role)
    return roles


def read_words(
    layout: Layout, file_per_take: bool, word_column: Callable[[int, int], int | None]
) -> Reading | None:
    """Names that give a speaker and a word. `word_column` chooses between two by ear."""
    roles = hinted(layout)
    free = _free(layout, roles)
    if file_per_take and "take" not in roles.values():
        numbers = [i for i in free if all(map(str.isdecimal, layout.values[i]))]
        if not numbers:
            return None
        roles[numbers[-1]] = "take"
        free.remove(numbers[-1])
    needed = [role for role in ("speaker", "word") if role not in roles.values()]
    # One speaker, or one word, is a part that never changes.
    fixed = [i for i in reversed(layout.values) if i not in roles and i not in free]
    if not file_per_take or layout.folders < len(layout.columns) - 1 or len(needed) > 1:
        free = sorted(free + fixed[: max(len(needed) - len(free), 0)])
    if len(free) < len(needed) or "sentence" in roles.values():
        return None
    # A column that follows from another, as a group does from the speaker, names neither.
    direct = [i for i in free if not any(_follows(layout, i, j) for j in free if j != i)]
    free = direct if len(direct) >= len(needed) else free
    options = [
        roles | dict(zip(own, needed, strict=True)) for own in permutations(free, len(needed))
    ]
    if len(free) == len(needed) == 2 and (word := word_column(*free)) is not None:
        return Reading(layout, sorted(options, key=lambda option: option[word] != "word"))
    return Reading(layout, options[:MOST_READINGS], len(options) == 1)


def read_speakers(layout: Layout, sentences: bool) -> Reading | None:
    """Names that give a speaker and perhaps a session; and a sentence, if asked."""
    roles = {i: role for i, role in hinted(layout).items() if role not in ("word", "take")}
    free = _free(layout, roles)
    named = [i for i in free if i >= layout.folders]
    if sentences and "sentence" not in roles.values():
        if not named:
            return None
        numbers = [i for i in named if all(re.search(r"\d", v) for v in layout.values[i])]
        free.remove(sentence := (numbers or named)[-1])
        roles[sentence] = "sentence"
    if "speaker" in roles.values():
        options, settled = [roles], True
    else:
        # A corpus has more speakers than it has parts, or sessions for each speaker.
        free = [i for i in free if i < layout.folders] or free
        fans = {
            i: _distinct(layout, *free[: n + 1]) / _distinct(layout, *free[:n])
            for n, i in enumerate(free)
        }
        order = sorted(free, key=lambda i: -fans[i])
        if not sentences:  # one speaker will do, as in ann/day1.wav
            order = order or [i for i in layout.values if i not in roles][-1:]
        options = [roles | {i: "speaker"} for i in order]
        settled = len(order) < 2 or fans[order[0]] >= CLEAR_RATIO * fans[order[1]]
    if not options:
        return None
    reading = Reading(
        layout, [_with_session(layout, option, sentences) for option in options], settled
    )
    return _with_whole_names(reading) if sentences else reading


def _with_session(layout: Layout, roles: Roles, sentences: bool) -> Roles:
    """What lies within a speaker's folder, and is not yet the sentence, is a session."""
    speaker = next(i for i, role in roles.items() if role == "speaker")
    within = [
        i for i in _free(layout, roles) if i > speaker and (i < layout.folders or not sentences)
    ]
    return roles | {within[0]: "session"} if within and "session" not in roles.values() else roles


def _with_whole_names(reading: Reading) -> Reading:
    """The whole name is the sentence, unless one part of it tells a speaker's sentences apart."""
    layout, first = reading.layout, reading.options[0]
    keys = [i for i, role in first.items() if role != "part"]
    # In 19-198-0004, as in LibriSpeech, the last part only counts the sentences of a session.
    counted = any(
        r == "session" and layout.columns.count(layout.columns[i]) > 1 for i, r in first.items()
    )
    enough = _distinct(layout, *keys) == len(layout.rows) and not layout.misfits and not counted
    options = [{i: r for i, r in own.items() if i < layout.folders} for own in reading.options]
    if enough:
        return reading
    if not all("speaker" in option.values() for option in options):
        # As in ann_quiet_01.wav: only a session can tell two files of one sentence apart.
        options = [_with_session(layout, option, False) for option in reading.options]
        return Reading(layout, options, reading.settled)
    whole = [option | {layout.folders: "sentence"} for option in options]
    return Reading(layout.with_whole_names(), whole, reading.settled)


def _free(layout: Layout, roles: Roles) -> list[int]:
    return [i for i, values in layout.values.items() if len(values) > 1 and i not in roles]


def _distinct(layout: Layout, *columns: int) -> int:
    return len(set(zip(*(layout.columns[i] for i in columns), strict=True))) or 1


def _follows(layout: Layout, column: int, other: int) -> bool:
    return (
        1 < _distinct(layout, column) < _distinct(layout, other) == _distinct(layout, column, other)
    )
