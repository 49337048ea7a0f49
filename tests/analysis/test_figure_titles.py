import pandas as pd
import pytest

from phonovar.figures.variance import draw_pair


@pytest.mark.parametrize(
    ("chosen", "title"),
    [(False, "the pair whose two variances disagree most"), (True, "the chosen pair")],
)
def test_figure_3_leaves_the_papers_effect_to_the_verdict(chosen, title):
    """These estimates lean the paper's way by a hair, which no verdict would call clear."""
    pair = pd.DataFrame(
        {
            "speaker": ["ann", "bob"],
            "word": "we",
            "states": 5,
            "global_variance": [1.001, 1.0],
            "repetition_variance": [0.3, 0.301],
        }
    )
    figure = draw_pair(pair.assign(coefficient=1), pair, True, chosen)
    assert figure.get_suptitle() == f"Word “we”: {title}"
