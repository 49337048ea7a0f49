"""Training and scoring timed apart, which the workflow's jobs do together."""

from collections.abc import Iterator, Sequence
from functools import partial

import numpy as np

from benchmarks.measure import timed
from phonovar.corpus.demo.design import RATE
from phonovar.corpus.demo.inventory import VOWELS
from phonovar.corpus.demo.speaker import Speaker
from phonovar.corpus.recordings import Recording
from phonovar.features.frames import Framing
from phonovar.features.mel import WINDOW_SECONDS, mel_cepstra
from phonovar.models.hmm import score
from phonovar.models.topology import ModelType
from phonovar.models.training import train
from phonovar.segments import Segments

HEAD = (
    "Speakers",
    "Test segments",
    "Training (s)",
    "Scoring (s)",
    "Training a speaker (ms)",
    "Scoring a speaker and segment (µs)",
)


def rows(sizes: Sequence[int], models: Sequence[str], per_set: int) -> Iterator[list[str]]:
    """One replication on the demo's vowels, for each number of speakers."""
    speakers = [Speaker(f"syn{n:02}") for n in range(1, max(sizes) + 1)]
    training = [_vowels(speaker, range(per_set)) for speaker in speakers]
    tests = [_vowels(speaker, range(per_set, 2 * per_set)) for speaker in speakers]
    for size in sizes:
        test, trained, scored = Segments.join(tests[:size]), 0.0, 0.0
        for name in models:
            fits, seconds = timed(partial(train, ModelType.parse(name), training[:size]))
            trained += seconds
            scored += timed(partial(score, [fit for fit in fits if fit], test))[1]
        each = f"{1e3 * trained / size:.1f}", f"{1e6 * scored / size / len(test):.2f}"
        yield [str(size), f"{len(test):,}", f"{trained:.2f}", f"{scored:.2f}", *each]


def _vowels(speaker: Speaker, sentences: range) -> Segments:
    framing, runs = Framing.at(RATE, WINDOW_SECONDS), []
    for sentence in sentences:
        samples, labels = speaker.sentence(Recording("", speaker.name, str(sentence)))
        frames = mel_cepstra(samples, RATE)
        times = np.array([(start, end) for start, end, phone in labels if phone in VOWELS])
        runs += [frames[first:after] for first, after in framing.first_centred(times)]
    return Segments.of([run for run in runs if len(run)])
