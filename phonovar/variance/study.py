"""The first paper's study, on a corpus."""

from typing import Any

import pandas as pd

from phonovar.corpus.check_text import require_sound
from phonovar.corpus.corpus import Corpus, require_corpus
from phonovar.corpus.reading import Reading
from phonovar.corpus.selection import cells_of
from phonovar.progress import progress
from phonovar.settings import Settings, study_settings
from phonovar.variance.cells import analyse_cell
from phonovar.variance.check import check_tokens
from phonovar.variance.tables import cells_table, in_order
from phonovar.variance.token_file import Cepstra
from phonovar.variance.tokens import Token, analyse_tokens, token_settings


def separate_variance(corpus: Corpus, **settings: Any) -> pd.DataFrame:
    """Split each speaker's variance on each word into phonetic and repetition variance.

    The result is as variance/cells.csv. The keywords are the config's keys under `variance`.

    >>> cells = separate_variance(corpus, alpha=0.05, words=["we"])
    >>> bool(cells.repetition_percent.between(0, 100).all())
    True
    """
    settings = study_settings("variance", "separate_variance", **settings)
    corpus = require_corpus(corpus, "separate_variance").select("variance", settings)
    tokens = checked_tokens(corpus, settings)
    cepstra = {speaker: Cepstra.of(own, settings["order"]) for speaker, own in tokens.items()}
    results = [
        cell | analyse_cell(cepstra[cell["speaker"]].cell(cell)[0], settings)
        for cell in progress(cells_of(corpus.listing.recordings, settings["sessions"]), "Growing")
    ]
    return cells_table(in_order(results))


def checked_tokens(corpus: Corpus, settings: Settings) -> dict[str, list[Token]]:
    """Each speaker's tokens, if the corpus passes its check."""
    chosen = token_settings(settings, corpus.mapping.get("spans"), corpus.rate)
    read = {
        speaker: analyse_tokens(own, chosen)
        for speaker, own in progress(corpus.speakers.items(), "Reading")
    }
    rows = [token.row() for tokens, _ in read.values() for token in tokens]
    check = check_tokens(Reading.join([own for _, own in read.values()]), rows, corpus.rate)
    require_sound(check.after(corpus.listing.findings))
    return {speaker: tokens for speaker, (tokens, _) in read.items()}
