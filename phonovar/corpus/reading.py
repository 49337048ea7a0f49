"""The account of reading one speaker's files, which the corpus check sums up."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from phonovar.corpus.recordings import NOTE, PROBLEM, Finding, Recording
from phonovar.errors import InputError
from phonovar.formats.audio import FULL_SCALE, Audio, read_audio
from phonovar.formats.files import AnyPath, read_merged

CLIPPED_SHARE = 0.001

File = dict[str, Any]  # a Recording's fields, with what reading it has shown


@dataclass
class Reading:
    findings: list[Finding] = field(default_factory=list)
    files: list[File] = field(default_factory=list)

    @classmethod
    def load(cls, *paths: AnyPath) -> "Reading":
        """Several speakers' accounts as one."""
        merged = read_merged(paths)
        return cls([Finding(*row) for row in merged["findings"]], merged["files"])

    @classmethod
    def join(cls, parts: Sequence["Reading"]) -> "Reading":
        return cls([f for p in parts for f in p.findings], [f for p in parts for f in p.files])

    @contextmanager
    def collecting(self) -> Iterator[None]:
        """Note a problem and go on, so that the user hears of all at once."""
        try:
            yield
        except InputError as error:
            self.findings.append(Finding(PROBLEM, str(error)))

    def count(self, level: str, what: str, where: str, times: int | np.integer = 1) -> None:
        if times:
            self.findings.append(Finding(level, what, where, int(times)))

    def read(self, recording: Recording, rate: int) -> Audio:
        audio = read_audio(recording.audio, rate, recording.channel)
        if audio.channels > 1 and not recording.channel:
            self.count(NOTE, f"channel {audio.channel} used, as the loudest", recording.audio)
        top = 0.999 * FULL_SCALE
        clipped = np.count_nonzero(audio.samples >= top) + np.count_nonzero(audio.samples <= -top)
        if clipped > CLIPPED_SHARE * len(audio.samples):
            self.count(NOTE, "audio that clips", recording.audio)
        facts = {"rate": audio.source_rate, "seconds": audio.seconds, "digest": audio.digest}
        self.files.append(recording._asdict() | facts)
        return audio
