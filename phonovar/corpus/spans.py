"""The times in a manifest. They are used or refused: a token is never the whole file in silence."""

import re
from typing import Any

from phonovar.corpus.recordings import Recording
from phonovar.errors import InputError
from phonovar.formats.audio import header
from phonovar.formats.sheets import Row, heading
from phonovar.formats.times import PER_SECOND, ROLES, time_columns, time_heading

SPANS_NEEDED = (
    "Say what they mark: add 'spans: word' to the corpus to look for the vocalic part within "
    "them, or 'spans: vocalic' to use them as they are"
)
# Headings such as `vowel onset`, `start (min)` and `from`, which may or may not be the token's.
TIME_LIKE = re.compile(rf"(.*_)?({ROLES['start']}|{ROLES['end']})(_.*)?|from|to|t[012]")
TIME = re.compile(r"[0-9:]*[.,]?[0-9]+([eE][-+]?[0-9]+)? ?m?s?")
# Milliseconds or samples that make a shorter token are really seconds, or mark thousands.
SHORTEST_SECONDS = 0.005


class Spans:
    def __init__(
        self,
        path: str,
        columns: list[str],
        rows: list[tuple[int, Row]],
        mapping: dict[str, Any],
        noun: str,
    ) -> None:
        # Columns named `onset` and `stop` may well hold consonants.
        timed = [c for c in columns if c in ROLES or (time_heading(c) and _has_times(c, rows))]
        try:
            self._times = times = time_columns(timed)
        except InputError as error:
            raise InputError(f"{path}: {error}") from None
        self._unit = (times and times.unit) or mapping.get("time_unit") or "seconds"
        self._rates: dict[str, int] = {}
        if not times:
            if noun == "word":
                _require_whole_files(path, columns, rows, mapping)
            return
        cells = {n: f"{row[times.start]} {row[times.end]}".strip() for n, row in rows}
        named = f'"{times.start}" and "{times.end}"'
        if noun != "word":
            self._times = None
            if any(cells.values()):
                raise InputError(
                    f"{path}: a sentence is a whole file, so {named} cannot be used; "
                    "cut the audio into sentences, or remove those columns"
                )
        elif rows and not any(cells.values()):
            raise InputError(f"{path}: {named} are empty; fill them in, or remove them")
        elif not mapping.get("spans"):
            raise InputError(f"{path} has times. {SPANS_NEEDED}")
        elif mapping.get("time_unit") not in (None, self._unit):
            raise InputError(f"{path}: {named} are in {self._unit}, but time_unit says otherwise")
        commas = [n for n, cell in cells.items() if "," in cell]
        if commas and any("." in cell for cell in cells.values()):
            raise InputError(
                f"{path}, line {commas[0]}: a time with a comma among times with a point; "
                "use one decimal mark, and none for thousands"
            )

    def add(self, recording: Recording, row: Row) -> Recording:
        """The recording with its row's start and end, in seconds."""
        if not (times := self._times):
            return recording
        span, scale = times.span(row), self._per_second(recording.audio)
        cells = f'{times.start} "{row[times.start]}" and {times.end} "{row[times.end]}"'
        if not span or not 0 <= span[0] < span[1] or (scale > 1 and ":" in row[times.end]):
            raise InputError(f"{cells} are not a span in {self._unit}")
        start, end = span[0] / scale, span[1] / scale
        if scale > 1 and end - start < SHORTEST_SECONDS:
            raise InputError(
                f"{cells}, in {self._unit}, are too close for a token; "
                "check the unit, and use no mark for thousands"
            )
        return recording._replace(start=start, end=end)

    def _per_second(self, audio: str) -> int:
        if self._unit == "samples" and audio not in self._rates:
            self._rates[audio] = header(audio)[0]
        return self._rates.get(audio) or PER_SECOND[self._unit]


def _require_whole_files(
    path: str, columns: list[str], rows: list[tuple[int, Row]], mapping: dict[str, Any]
) -> None:
    advice = "name the columns of times start and end"
    for name in columns:
        if TIME_LIKE.fullmatch(heading(name)) and _has_times(name, rows):
            raise InputError(f'{path}: "{name}" looks like a time; {advice}, or rename this one')
    for key in ("spans", "time_unit"):
        if mapping.get(key):
            raise InputError(
                f"{path}: {key} is set, but none of its columns ({', '.join(columns)}) is a start "
                f"or an end; {advice}, or remove {key}"
            )
    words: dict[tuple[str, str], str] = {}
    for line, row in rows:
        word = row["word"].casefold()
        if row["audio"] and words.setdefault((row["audio"], row.get("channel", "")), word) != word:
            raise InputError(f"{path}, line {line}: a second word in {row['audio']}; {advice}")


def _has_times(column: str, rows: list[tuple[int, Row]]) -> bool:
    return any(TIME.fullmatch(row[column]) for _, row in rows)
