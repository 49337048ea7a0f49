"""Each recording's cuts as a TextGrid, which users may correct in Praat."""

import hashlib
from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from phonovar.corpus.recordings import Recording
from phonovar.corpus.spellings import folded
from phonovar.corpus.textgrids import StoredGrid, stored_grids
from phonovar.errors import InputError
from phonovar.formats.audio import Audio
from phonovar.formats.labels import clip, read_labels
from phonovar.formats.textgrid import Interval
from phonovar.names import slug

TIERS = ("word", "vocalic")
UNMARKED = "take not marked in its corrected TextGrid"

Item = TypeVar("Item")
File = tuple[str, int | None]  # audio and channel
Times = tuple[float, float]  # seconds within a recording


class Correction(NamedTuple):
    """One take in a corrected TextGrid."""

    word: Interval
    vocalic: Interval | None  # without one it is looked for

    @staticmethod
    def within(marked: Interval, found: list["Correction"]) -> tuple["Correction | None", str]:
        """The one that a marked token holds, or why the token is left out."""
        held = [c for c in touching(found, marked, lambda c: c.word) if _mostly(c.word, marked)]
        same = [c for c in held if folded(c.word.label) == folded(marked.label)]
        if len(same) == 1:
            return same[0], ""
        if same:
            return None, "take marked twice in its corrected TextGrid"
        return None, "take with another label in its corrected TextGrid" if held else UNMARKED

    def covering(self, marked: Interval) -> Interval:
        parts = [part for part in (*self, marked) if part]
        return Interval(min(p.start for p in parts), max(p.end for p in parts), marked.label)


class CutFiles:
    """One speaker's. With no folder, none is read or written."""

    def __init__(self, folder: str | None, recordings: Sequence[Recording]) -> None:
        self._grids = cut_grids(Path(folder), recordings) if folder else {}
        self._audio: dict[File, Audio] = {}

    def open(self, recording: Recording, audio: Audio) -> list[Correction] | None:
        """The takes of this recording's TextGrid, if it is corrected."""
        if not (grid := self._grids.get(file := (recording.audio, recording.channel))):
            return None
        if not grid.correction:
            self._audio[file] = audio
            return None
        grid.update(audio, None, dict)  # refuses a correction that was made for other audio
        words, vowels = (_tier(grid.path, name, audio) for name in TIERS)
        return [Correction(word, _vocalic(word, vowels)) for word in words]

    def path(self, recording: Recording) -> str:
        grid = self._grids.get((recording.audio, recording.channel))
        return str(grid.path) if grid else ""

    def write(self, cuts: Iterable[tuple[Recording, Times | None, Times | None]]) -> None:
        """For every uncorrected file that was opened, from each token's times on each tier."""
        tiers: dict[tuple[str, int | None, str], list[Interval]] = defaultdict(list)
        for r, *times in cuts:
            for name, span in zip(TIERS, times, strict=True):
                tiers[r.audio, r.channel, name] += [Interval(*span, r.text)] if span else []
        for file, audio in self._audio.items():
            own = {name: _apart(tiers[(*file, name)], audio.seconds) for name in TIERS}
            source = hashlib.sha256(ascii(own).encode()).hexdigest()
            self._grids[file].update(audio, source, own.copy)


def cut_grids(folder: Path, recordings: Sequence[Recording]) -> dict[File, StoredGrid]:
    """`<speaker>/<session>/<the audio's name>.TextGrid` for each of one speaker's files.

    A word that only a folder names gets a folder here too, so that a TextGrid's place does not
    depend on which words a run chooses.
    """
    places: dict[File, Path] = {}
    for r in recordings:
        if (r.audio, r.channel) not in places:
            place = stored_grids(folder, [r])[0].path
            word = slug(r.text) if r.start is None and r.text not in place.stem else ""
            places[r.audio, r.channel] = place.parent / word / place.name
    uses = Counter(str(place).casefold() for place in places.values())
    for (audio, channel), place in places.items():
        if uses[str(place).casefold()] > 1:
            places[audio, channel] = place.parent / slug(f"{audio} {channel or ''}") / place.name
    return {file: StoredGrid(place) for file, place in places.items()}


def made_cuts(folder: Path, recordings: Sequence[Recording]) -> list[StoredGrid]:
    """Those that a run has written or a user has put there. A file past max_tokens has none."""
    grids = cut_grids(folder, recordings).values()
    return [
        g for g in grids if g.path.exists() or g.path.with_name(f".{g.path.stem}.json").exists()
    ]


def touching(
    items: Sequence[Item], span: Interval, interval: Callable[[Any], Interval] = lambda item: item
) -> Sequence[Item]:
    """Those items of one tier, which are in order, that overlap the span."""
    first = bisect_right(items, span.start, key=lambda item: interval(item).end)
    return items[first : bisect_left(items, span.end, key=lambda item: interval(item).start)]


def _mostly(first: Interval, second: Interval) -> bool:
    """Whether most of the shorter lies within the other."""
    overlap = min(first.end, second.end) - max(first.start, second.start)
    return overlap > min(first.end - first.start, second.end - second.start) / 2


def _tier(path: Path, name: str, audio: Audio) -> list[Interval]:
    try:
        intervals = read_labels(path, audio.seconds, audio.source_rate, kind="word", tier=name)
    except InputError as error:
        raise InputError(
            f"{str(error).partition('; set tier')[0]}. A corrected cut needs its tiers word and "
            "vocalic; delete the file to have it made again"
        ) from None
    return clip(path, intervals, audio.seconds)[0]


def _vocalic(word: Interval, vowels: list[Interval]) -> Interval | None:
    own = [v for v in touching(vowels, word) if _mostly(v, word)]
    return Interval(own[0].start, own[-1].end, word.label) if own else None


def _apart(intervals: list[Interval], seconds: float) -> list[Interval]:
    """A tier's intervals cannot overlap, though a manifest's spans can."""
    result, time = [], 0.0
    for start, end, label in sorted(intervals):
        if min(end, seconds) > (start := max(start, time)):
            result.append(Interval(start, time := min(end, seconds), label))
    return result
