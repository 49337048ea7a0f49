"""Enrolled voices: comparing a recording with them, and their file."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

import numpy as np

from phonovar.errors import InputError
from phonovar.features.spectrum import BANDS
from phonovar.formats.audio import Audio
from phonovar.formats.files import AnyPath
from phonovar.identification.voices import channels
from phonovar.identification.voices.calibration import shipped_calibration
from phonovar.identification.voices.conditions import CONDITIONS, Condition
from phonovar.identification.voices.embedding import (
    QUESTIONED_PIECES,
    Embed,
    Embedded,
    piece_vectors,
)
from phonovar.identification.voices.models import Evidence, Models
from phonovar.identification.voices.population import likeliest_conditions
from phonovar.identification.voices.ranking import Comparison, ranking_table
from phonovar.identification.voices.utterance import Utterance, in_pieces, spread
from phonovar.segmentation.classes import NoSpeech
from phonovar.segments import CLASSES, Segments

if TYPE_CHECKING:
    import pandas as pd

NOISE_FRAMES = 2000  # from which a recording's band and noise are judged
LITTLE_SECONDS = 10  # of enrolled speech


@dataclass(frozen=True, repr=False)
class Voices:
    """What `enrol` and `load_voices` give. `speakers` has the names."""

    speakers: list[str]
    seconds: np.ndarray  # of each speaker's enrolled speech
    digests: list[str]  # of the enrolled audio
    models: dict[int, Models]  # by condition
    recorded_in: np.ndarray  # the enrolment's own condition, for the full and the telephone band
    embedding: str = ""  # its name
    embedded: dict[int, Embedded] = field(default_factory=dict)
    embed: Embed | None = None

    def __repr__(self) -> str:
        return f"<Voices of {len(self.speakers):,} speakers>"

    def compare(
        self, audio: Audio, labels: AnyPath | None = None, *, name: str = "audio", **mapping: Any
    ) -> "pd.DataFrame":
        """A row for each speaker, best first, as in unknown/ranking.csv.

        `labels` is a file of phones, and `mapping` may hold its `tier`, `phone_set` and the like.

        >>> best = load_voices("voices.npz").compare(read_audio("new.wav")).iloc[0]
        """
        if not isinstance(audio, Audio):
            raise InputError(f"compare: expected audio from read_audio or Audio, not {audio!r:.80}")
        if labels is None:
            if mapping:
                raise InputError(f"compare: {', '.join(mapping)} is of no use without labels")
            return ranking_table(self.unlabelled(audio, name).rows())
        from phonovar.identification.voices.corpus import labelled  # corpora are slow to import

        return ranking_table(self.comparison(labelled(audio, labels, mapping), name).rows())

    def save(self, path: AnyPath) -> None:
        """Write one file that is complete without the audio."""
        from phonovar.identification.voices.store import save_voices  # it imports this module

        save_voices(path, self)

    def unlabelled(self, audio: Audio, name: str) -> Comparison:
        try:
            return self.comparison(Utterance.of(audio), name)
        except NoSpeech as reason:
            return Comparison.of_nothing(name, self.speakers, str(reason))

    def comparison(self, utterance: Utterance, name: str) -> Comparison:
        if not len(utterance.frames):
            return Comparison.of_nothing(name, self.speakers, "no phone")
        condition, by_sound, scores = self.hear(utterance)
        calibration = shipped_calibration(bool(self.embedding))
        whole = calibration.log_odds(scores, by_sound.frames.sum(keepdims=True), condition)[0]
        sounds = utterance.sounds[: len(by_sound.frames)]
        in_class = np.array(list(CLASSES))[:, None] == [bpc for bpc, _ in sounds]
        parts = by_sound.combined(np.vstack([in_class, np.eye(len(sounds))]))
        named = [*((bpc, "") for bpc in CLASSES), *sounds]
        twin = utterance.audio.digest in self.digests
        notes = [
            "The same audio as an enrolled recording. " * twin
            + f"Enrolled from only {seconds:.1f} s of speech. " * int(seconds < LITTLE_SECONDS)
            for seconds in self.seconds
        ]
        odds = self._log_odds(condition, parts)
        heard = CONDITIONS[condition].name
        return Comparison(name, self.speakers, whole, named, parts.frames, odds, heard, notes)

    def hear(self, utterance: Utterance) -> tuple[int, Evidence, np.ndarray]:
        """The condition, each sound's evidence, and the whole's scores (1, speakers, experts)."""
        spectra, sample = utterance.spectra, Segments.of([spread(utterance.spectra, NOISE_FRAMES)])
        condition = int(likeliest_conditions(sample, 0 not in self.models)[0])
        added = Condition(CONDITIONS[condition].narrow)
        # Noise cannot be taken from the enrolment, so a cleaner recording is given as much.
        if (noisier := int(self.recorded_in[int(added.narrow)])) > condition and (
            CONDITIONS[noisier].narrow == added.narrow
        ):
            condition, added = noisier, CONDITIONS[noisier]
            noisy = added.imposed(channels.as_pieces(spectra), np.random.default_rng(0))
            spectra = noisy.reshape(-1, BANDS)[: len(spectra)]
        by_sound = self.models[condition].evidence(in_pieces(spectra), utterance.sound)
        scores = self.models[condition].scores(
            by_sound.combined(np.ones((1, len(by_sound.frames))))
        )
        if self.embed:
            vectors = piece_vectors(self.embed, utterance.samples, added, QUESTIONED_PIECES)
            scores = np.dstack([scores, self.embedded[condition].scores(vectors)[None]])
        return condition, by_sound, scores

    def log_odds(self, pieces: Segments) -> np.ndarray:
        """(pieces, speakers), for many short pieces of spectra, each on its own."""
        found = likeliest_conditions(pieces, 0 not in self.models)
        odds = np.empty((len(pieces), len(self.speakers)))
        for condition in np.unique(found).tolist():
            own = pieces.take(found == condition)
            evidence = self.models[condition].evidence(own, own.owners)
            odds[found == condition] = self._log_odds(condition, evidence)
        return odds

    def _log_odds(self, condition: int, evidence: Evidence) -> np.ndarray:
        scores = self.models[condition].scores(evidence)
        return shipped_calibration(False).log_odds(scores, evidence.frames, condition)
