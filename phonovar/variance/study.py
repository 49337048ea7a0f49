"""The first paper's study, and consistency, on a corpus."""

from typing import Any

import pandas as pd

from phonovar.corpus import speakers
from phonovar.corpus.check_text import require_sound
from phonovar.corpus.corpus import Corpus, require_corpus
from phonovar.corpus.reading import Reading
from phonovar.corpus.selection import cells_of
from phonovar.formats.files import AnyPath
from phonovar.progress import progress
from phonovar.settings import Settings, study_settings
from phonovar.variance.cells import analyse_cell
from phonovar.variance.check import check_tokens
from phonovar.variance.consistency.results import Arrays, speaker_results
from phonovar.variance.consistency.tables import Consistency
from phonovar.variance.settings import chosen_contrast, token_settings
from phonovar.variance.tables import cells_table, in_order
from phonovar.variance.takes import Token
from phonovar.variance.token_file import Cepstra
from phonovar.variance.tokens import analyse_tokens


def separate_variance(
    corpus: Corpus, *, cuts: AnyPath | None = None, **settings: Any
) -> pd.DataFrame:
    """Split each speaker's variance on each word into phonetic and repetition variance.

    The result is as variance/cells.csv. The keywords are the config's keys under `variance`,
    and `cuts` as for `consistency`.

    >>> cells = separate_variance(corpus, alpha=0.05, words=["we"])
    >>> bool(cells.repetition_percent.between(0, 100).all())
    True
    """
    settings = study_settings("variance", "separate_variance", **settings)
    corpus = require_corpus(corpus, "separate_variance").select("variance", settings)
    tokens, _ = _checked(corpus, settings, cuts)
    cepstra = {speaker: Cepstra.of(own, settings["order"]) for speaker, own in tokens.items()}
    results = [
        cell | analyse_cell(cepstra[cell["speaker"]].cell(cell).tokens, settings)
        for cell in progress(cells_of(corpus.listing.recordings, settings["sessions"]), "Growing")
    ]
    return cells_table(in_order(results))


def consistency(
    corpus: Corpus,
    *,
    speaker_table: AnyPath | None = None,
    cuts: AnyPath | None = None,
    **settings: Any,
) -> Consistency:
    """How consistently each speaker repeats each word, where in the word, and in which takes.

    The result has the tables of variance/consistency/, such as `cells`, `tokens`, `profile`,
    `speakers` and `contrasts`. The keywords are the config's keys under `variance`;
    `speaker_table` is the file whose column `contrast` names. `cuts` is a folder in which
    the cuts are written as TextGrids, and corrected ones are used, as in variance/cuts.

    >>> result = consistency(corpus, words=["we"])
    >>> bool((result.cells.low < result.cells.variability).all())
    True
    """
    settings = study_settings("variance", "consistency", **settings)
    corpus = require_corpus(corpus, "consistency").select("variance", settings)
    table: dict[str, dict[str, str]] = {}
    if speaker_table:
        column = settings["contrast"] or "group"
        table, notes = speakers.speaker_table(speaker_table, corpus.speakers, [column])
        corpus.listing.findings.extend(notes)
    contrast = chosen_contrast(settings, corpus.listing.recordings, table)
    return Consistency.of(_checked(corpus, settings, cuts)[1], contrast)


def _checked(
    corpus: Corpus, settings: Settings, cuts: AnyPath | None
) -> tuple[dict[str, list[Token]], list[Arrays]]:
    """Each speaker's tokens and their consistency, if the corpus passes its check."""
    chosen = token_settings(settings, corpus.mapping, corpus.rate, str(cuts) if cuts else None)
    tokens, results, readings = {}, [], []
    for speaker, own in progress(corpus.speakers.items(), "Reading"):
        tokens[speaker], reading = analyse_tokens(own, chosen)
        results.append(speaker_results(tokens[speaker], chosen["consistency"], reading))
        readings.append(reading)
    rows = [token.row() for own in tokens.values() for token in own]
    check = check_tokens(Reading.join(readings), rows, corpus.rate)
    require_sound(check.after(corpus.listing.findings))
    return tokens, results
