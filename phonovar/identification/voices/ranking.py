"""One recording's comparison with the enrolled voices, as the rows of its tables."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from phonovar.features.frames import SHIFT_SECONDS
from phonovar.identification.voices.calibration import log_posteriors, log_ratios
from phonovar.segments import CLASSES

if TYPE_CHECKING:
    import pandas as pd

CAUTION = "Not validated for forensic casework."
PART_COLUMNS = ["recording", "speaker", "bpc", "phone", "seconds", "log10_lr"]
PART_SPEAKERS = 3  # the best so many have each phone's part listed

Row = dict[str, Any]


@dataclass(frozen=True)
class Comparison:
    recording: str
    speakers: list[str]
    log_odds: np.ndarray  # (speakers,)
    parts: list[tuple[str, str]]  # broad class and phone: each class as a whole, then each phone
    part_frames: np.ndarray
    part_log_odds: np.ndarray  # (parts, speakers), each from that part alone
    condition: str
    notes: list[str]  # for each speaker

    @classmethod
    def of_nothing(cls, recording: str, speakers: list[str], why: str) -> "Comparison":
        """No evidence is a likelihood ratio of 1 for everyone."""
        parts, odds = [(bpc, "") for bpc in CLASSES], np.zeros((len(CLASSES), len(speakers)))
        notes = [f"Nothing to judge by: {why}. "] * len(speakers)
        return cls(recording, speakers, odds[0], parts, np.zeros(len(parts)), odds, "", notes)

    def rows(self) -> list[Row]:
        """Of ranking.csv."""
        ratios, posteriors = _log10_lr(self.log_odds), np.exp(log_posteriors(self.log_odds))
        by_class = _log10_lr(self.part_log_odds[: len(CLASSES)]).T.tolist()
        seconds = _seconds(self.part_frames[: len(CLASSES)].sum())
        return [
            {
                "recording": self.recording,
                "rank": rank if seconds else None,
                "speaker": self.speakers[k],
                "log10_lr": float(ratios[k]),
                "posterior": float(f"{posteriors[k]:.6g}"),
                "stranger": float(f"{posteriors[-1]:.6g}"),
                "seconds": seconds,
                "condition": self.condition,
                **{f"log10_lr_{bpc}": own for bpc, own in zip(CLASSES, by_class[k], strict=True)},
                "note": self.notes[k] + CAUTION,
            }
            for rank, k in enumerate(self._order, 1)
        ]

    def part_rows(self) -> Iterator[tuple[Any, ...]]:
        """Of phones.csv, in the order of PART_COLUMNS."""
        ratios = _log10_lr(self.part_log_odds)
        for k in self._order[:PART_SPEAKERS]:
            for (bpc, phone), frames, own in zip(self.parts, self.part_frames, ratios, strict=True):
                if phone and frames:
                    yield self.recording, self.speakers[k], bpc, phone, _seconds(frames), own[k]

    @property
    def _order(self) -> list[int]:
        return np.argsort(-self.log_odds, kind="stable").tolist()


def ranking_table(rows: list[Row]) -> "pd.DataFrame":
    import pandas as pd  # `phonovar compare` does without it

    columns: dict[str, Any] = {name: np.array([row[name] for row in rows]) for name in rows[0]}
    columns["rank"] = pd.array([row["rank"] for row in rows], "Int64")
    return pd.DataFrame(columns, copy=False)


def _log10_lr(log_odds: np.ndarray) -> np.ndarray:
    return (log_ratios(log_odds) / np.log(10)).round(4) + 0


def _seconds(frames: float) -> float:
    return round(float(frames) * SHIFT_SECONDS, 2)
