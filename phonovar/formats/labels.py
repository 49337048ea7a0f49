"""Label files of every format, as one list of intervals in seconds.

The content decides the format, because `.lab` is used for three of them.
"""

from collections.abc import Iterable
from pathlib import Path

from phonovar.errors import InputError
from phonovar.formats import collected, columns, htk
from phonovar.formats.elan import is_eaf, read_eaf
from phonovar.formats.files import AnyPath, write_text
from phonovar.formats.text import Lines, read_bytes, read_lines, require_legible
from phonovar.formats.textgrid import Interval, Tier, is_textgrid, read_tiers
from phonovar.formats.tiers import choose_tier
from phonovar.formats.times import PER_SECOND

# Labels may pass either end of the audio by this much, as aligners' last frames do.
OVERRUN_SECONDS = 0.05
# Whole-number times are in the unit that makes them end within this range of the audio's length.
PLAUSIBLE_LENGTH = (0.25, 2)


def read_labels(
    path: AnyPath,
    seconds: float,
    rate: int,
    *,
    kind: str = "phone",
    tier: str | int | None = None,
    speaker: str = "",
    time_unit: str | None = None,
    sentence: str = "",
    notes: list[str] | None = None,
) -> list[Interval]:
    """The labelled intervals, in order, for audio of the given length and rate.

    `sentence` is the recording's name in a file that holds many. Remarks are added to `notes`.
    """

    def chosen(tiers: list[Tier]) -> list[Interval]:
        return choose_tier(path, tiers, tier, kind, speaker, [] if notes is None else notes)

    def from_rows(lines: Lines) -> list[Interval]:
        unit = time_unit
        if marks := [i for i, (_, line) in enumerate(lines) if line.strip() == "#"]:
            intervals, unit = columns.esps(path, lines[marks[0] + 1 :]), "seconds"
        elif table := columns.headed(path, lines):
            tiers, unit = table[0], table[1] or unit
            intervals = chosen(tiers) if len(tiers) > 1 else _only(tiers)
        else:
            intervals = columns.plain(path, lines)
        if not intervals:
            raise InputError(f"{path}: holds no labels" + (f" for {sentence}" if many else ""))
        scale = _units_per_second(path, intervals, seconds, rate, unit)
        name = htk.unescaped if scale == htk.UNITS_PER_SECOND else str
        intervals = [Interval(a / scale, b / scale, name(label)) for a, b, label in intervals]
        return htk.phones(intervals) if kind == "phone" else intervals

    if (many := collected.collection_format(path)) == collected.MLF:
        intervals = from_rows(collected.rows_of(path, speaker, sentence))
    elif many:
        channels = collected.ctm_tiers(path, collected.rows_of(path, speaker, sentence))
        intervals = chosen(channels) if len(channels) > 1 else _only(channels)
    elif is_textgrid(data := read_bytes(path)):
        intervals = chosen(read_tiers(path))
    else:
        intervals = chosen(read_eaf(path)) if is_eaf(data) else from_rows(read_lines(path))
    labelled = [Interval(a, b, label.strip()) for a, b, label in intervals if label.strip()]
    require_legible(dict.fromkeys(interval.label for interval in labelled), path)
    return sorted(labelled, key=lambda interval: interval[:2])


def holds_many(path: AnyPath) -> bool:
    """Whether the file is of a format that labels many recordings: HTK's MLF or Kaldi's CTM."""
    return collected.collection_format(path) is not None


def clip(path: AnyPath, intervals: list[Interval], seconds: float) -> tuple[list[Interval], int]:
    """Keep intervals within the audio; also return how many had to be clipped."""
    kept, clipped = [], 0
    for start, end, label in intervals:
        if start < -OVERRUN_SECONDS or end > seconds + OVERRUN_SECONDS:
            raise InputError(
                f'{path}: "{label}" runs from {start:g} to {end:g} s, '
                f"but the recording is {seconds:g} s long"
            )
        clipped += start < -5e-4 or end > seconds + 5e-4
        kept.append(Interval(min(max(start, 0), seconds), min(max(end, 0), seconds), label))
    return kept, clipped


def write_labels(path: AnyPath, intervals: Iterable[Interval]) -> None:
    write_text(path, "".join(f"{a:.4f} {b:.4f} {label}\n" for a, b, label in intervals))


def _only(tiers: list[Tier]) -> list[Interval]:
    """A table's one column of labels is read whatever `tier` says, like a file with no header."""
    return [interval for tier in tiers for interval in tier.intervals or []]


def _units_per_second(
    path: AnyPath, intervals: list[Interval], seconds: float, rate: int, time_unit: str | None
) -> float:
    units = PER_SECOND | {"samples": rate}
    if time_unit:
        return units[time_unit]
    last = max(interval.end for interval in intervals)
    if any(a % 1 or b % 1 for a, b, _ in intervals):
        return 1
    # Milliseconds are never guessed: they look like samples in a recording that is mostly pause.
    for name in ("seconds", "samples", "100ns"):
        if PLAUSIBLE_LENGTH[0] <= last / units[name] / seconds <= PLAUSIBLE_LENGTH[1]:
            return units[name]
    if Path(path).suffix.lower() in (".phn", ".wrd"):
        return rate
    raise InputError(
        f"{path}: cannot tell the unit of its times, which end at {last:.0f} in a recording of "
        f"{seconds:g} s; set time_unit to one of {', '.join(units)}"
    )
