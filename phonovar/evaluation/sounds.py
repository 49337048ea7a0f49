"""Which sounds carry identity: phones and classes, ranked by how well they name the speaker."""

import numpy as np
import pandas as pd

from phonovar.evaluation.intervals import interval, proportion, resampling_weights, widened
from phonovar.evaluation.scores import ratio, speaker_means
from phonovar.evaluation.trials import Trials

ENOUGH_SPEAKERS = 10  # to stand for others
COLUMNS = "level bpc phone segments speakers score low high".split()


def sound_ranking(tests: Trials, credit: np.ndarray, resamples: int, seed: int) -> pd.DataFrame:
    """Ranked by the interval's lower end, so that a rare phone cannot lead by luck."""
    random = np.random.default_rng(seed)
    sentences, sentence = np.unique(tests.sentence, return_inverse=True)
    speakers, speaker = np.unique(tests.speaker, return_inverse=True)
    by_sentence = resampling_weights(len(sentences), resamples, random).astype(np.float32)
    many = len(speakers) >= ENOUGH_SPEAKERS
    by_speaker = resampling_weights(len(speakers), resamples, random) ** many

    def row(own: np.ndarray) -> list[object]:
        present, hits = np.unique(speaker[own]), credit[own]
        means = np.hstack([*speaker_means(hits[:, None], speaker[own], sentence[own], by_sentence)])
        weights = by_speaker[:, present] * ~np.isnan(means)
        draws = ratio((weights * np.nan_to_num(means)).sum(axis=1), weights.sum(axis=1))
        units = len(present) if many else len(np.unique(sentence[own]))
        score, low, high = interval(widened(np.nan_to_num(draws, nan=draws[0]), units)).within(0, 1)
        # Resampling a few segments that are all right shows no doubt, but Wilson's interval does.
        _, least, most = proportion(np.full(len(hits), score))
        return [len(hits), len(present), score, np.fmin(low, least), np.fmax(high, most)]

    classes = {bpc: own & ~np.isnan(credit) for bpc, own in tests.by_class().items()}
    rows = [["class", bpc, "", *row(own)] for bpc, own in classes.items() if own.any()]
    for bpc, own in classes.items():
        phones = np.unique(tests.phone[own]).tolist()
        rows += [["phone", bpc, phone, *row(own & (tests.phone == phone))] for phone in phones]
    table = pd.DataFrame(rows, columns=COLUMNS).astype(dict.fromkeys(COLUMNS[-3:], float))
    table = table.sort_values(["level", "low"], ascending=[True, False], ignore_index=True)
    table.insert(3, "rank", table.groupby("level").cumcount() + 1)
    return table.round(6).assign(resampled="speakers and sentences" if many else "sentences")
