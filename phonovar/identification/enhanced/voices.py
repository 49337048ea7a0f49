"""Enrolled voices, and their ranking for a recording of unknown speaker."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
import pandas as pd

from phonovar.corpus.check import check_unknown
from phonovar.corpus.check_text import require_sound
from phonovar.corpus.reading import File
from phonovar.corpus.recordings import Recording
from phonovar.corpus.sentences import Sentences, read_sentences
from phonovar.errors import InputError
from phonovar.formats import arrays
from phonovar.formats.audio import Audio, write_audio
from phonovar.formats.files import AnyPath
from phonovar.identification.enhanced.system import VERSION, EnhancedSystem
from phonovar.identification.gather import Classes, class_places, extract
from phonovar.identification.speech import Speech
from phonovar.models.network import log_softmax
from phonovar.segments import Segments

CAUTION = (
    "The speaker is assumed to be one of those enrolled. A different microphone or room can "
    "decide the result. Not validated for forensic casework."
)


@dataclass(frozen=True)
class Voices:
    system: EnhancedSystem
    rate: int
    classes: Classes
    digests: list[str]  # of the enrolled audio

    @classmethod
    def enrol(cls, speech: Speech, classes: Classes, files: Sequence[File]) -> "Voices":
        system = EnhancedSystem().fit(speech.among(speech.trials.enrolled[0]))
        if not system.fitted:
            raise InputError("identification.corpus: it takes two speakers with some phones each")
        return cls(system, speech.rate, classes, [file["digest"] for file in files])

    def save(self, path: AnyPath) -> None:
        named = {"rate": self.rate, "groups": json.dumps(self.classes), "digests": self.digests}
        self.system.save(path, **named)

    def compare(self, audio: Audio, labels: AnyPath | None = None, **mapping: Any) -> pd.DataFrame:
        """As unknown/ranking.csv. `mapping` may hold a corpus's `phone_set` and the like."""
        with TemporaryDirectory() as folder:
            write_audio(path := Path(folder, "audio.wav"), audio.samples, audio.rate)
            recording = Recording(str(path), "unknown", "audio", labels=str(labels or ""))
            own = read_sentences([recording], self.rate, mapping, Path(folder))
            require_sound(
                check_unknown(own.reading, self.rate, mapping.get("phone_set", "arpabet"))
            )
            return self.ranking(own)

    def ranking(self, sentences: Sentences) -> pd.DataFrame:
        files, phones = sentences.reading.files, sentences.phones
        features = extract(sentences, self.system.front_end, self.rate)
        segments, places, rows = (
            Segments(features, phones.lengths),
            class_places(phones, self.classes),
            [],
        )
        for i, file in enumerate(files):
            own = (phones.recording == i) & (places >= 0)
            note = "The same audio as an enrolled recording. " * (file["digest"] in self.digests)
            ranked = self._rank(segments.take(own), places[own]) if own.any() else []
            for row in ranked or [{"note": "no phone to judge by"}]:
                rows.append({"recording": file["text"], "note": note + CAUTION, **row})
        shares = [f"share_{bpc}" for bpc in self.classes]
        columns = ["recording", "rank", "speaker", "posterior", "segments", *shares, "note"]
        return pd.DataFrame(rows, columns=columns).astype({"rank": "Int64", "segments": "Int64"})

    def _rank(self, segments: Segments, bpc: np.ndarray) -> list[dict[str, Any]]:
        """A class's share is its part of the first speaker's lead over that row's speaker, or in
        the first row over the second.
        """
        logits = self.system.logits(segments, bpc).astype(np.float64)
        by_class = np.array([logits[bpc == i].sum(axis=0) for i in range(len(self.classes))])
        total, rows = by_class.sum(axis=0), []
        posteriors = np.exp(log_softmax(self.system.pooled(total, len(logits))))[0]
        order = np.argsort(-total, kind="stable")
        for place, speaker in enumerate(order):
            lead = by_class[:, order[0]] - by_class[:, order[max(place, 1)]]
            shares = zip(self.classes, (lead / (lead.sum() or np.inf)).round(4) + 0, strict=True)
            row = {"rank": place + 1, "speaker": self.system.speakers[speaker]}
            row |= {"posterior": float(f"{posteriors[speaker]:.6g}"), "segments": len(logits)}
            rows.append(row | {f"share_{name}": share for name, share in shares})
        return rows


def load_voices(path: AnyPath) -> Voices:
    """Open what `enrol(...).save` wrote.

    >>> ranking = load_voices("voices.npz").compare(read_audio("new.wav"), "new.lab")
    """
    stored = arrays.load_versioned(path, VERSION, "saved voices")
    classes, digests = json.loads(str(stored["groups"])), stored["digests"].tolist()
    return Voices(EnhancedSystem().load(path), int(stored["rate"]), classes, digests)
