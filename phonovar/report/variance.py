"""The first paper's measure: how much of a word's variance comes from repeating it."""

import pandas as pd

from phonovar.formats.tables import read_csv
from phonovar.names import cell_keys
from phonovar.report.blocks import (
    BOUNDS,
    SESSION,
    SPEAKER,
    WORD,
    Section,
    Table,
    Text,
    counted,
    listing,
    matrix,
)
from phonovar.report.grids import Column
from phonovar.report.run import Run
from phonovar.variance.tables import REGULAR_STOPS

FEW_TAKES = 10
UNEQUAL_TAKES = 1.5
SHARE = Column("repetition_percent", "Share (%)", ".1f", BOUNDS)
STATES = Column("states", "States", ".0f")
REPETITION = Column("repetition_variance", "Repetition variance", ".3f")
STOPS = {
    "hotelling": "the test",
    "fixed": "the fixed count",
    "too_few_frames": "too few frames",
    "singular": "a singular state",
    "token_too_short": "a short take",
    "state_limit": "the limit",
    "too_few_tokens": "too few takes",
    "no_tokens": "no takes",
}
DETAILS = [
    Column("tokens", "Takes", ".0f"),
    Column("stop_reason", "Growth stopped by", names=STOPS),
    Column("global_variance", "Global variance", ".3f"),
    Column("held_out_percent", "Held-out share (%)", ".1f"),
    Column("between_sessions_percent", "Between sessions (%)", ".1f"),
    Column("between_shuffled_percent", "Sessions shuffled (%)", ".1f"),
]
VQ = [
    Column("distance", "Distance"),
    Column("unit", "Unit", names={"frame": "one frame", "token": "one take"}),
]


def section(run: Run) -> Section | None:
    cells, intervals = run.table("variance/cells"), run.table("variance/intervals")
    if cells.empty:
        return None
    if len(intervals):
        cells = cells.merge(intervals[cell_keys(cells) + _new(intervals, cells)], "left")
    cells = cells.assign(mark=(~cells.stop_reason.isin(REGULAR_STOPS)).map({True: "†", False: ""}))

    def by_word(key: str, title: str, caption: str, value: Column) -> Table | None:
        return matrix(key, title, caption, cells, SPEAKER, SESSION, WORD, value, mark="mark")

    blocks = [
        Text(
            "The first paper divides the variance in a word's vocalic part in two: the word's own "
            "movement, and what differs from take to take, which is its repetition variance."
        ),
        by_word(
            "table2", "Table 2: share of repetition variance (%)", run.caption("table2"), SHARE
        ),
        by_word(
            "repetition",
            "Repetition variance",
            "In squared cepstral units. A speaker whose words move a lot has a small share even "
            "if the takes differ widely, so this can rank speakers otherwise than Table 2.",
            REPETITION,
        ),
        by_word("table1", "Table 1: number of states", run.caption("table1"), STATES),
        run.figure("variance/figure1", "Figure 1: the model", run.caption("topology")),
        run.figure("variance/figure2", "Figure 2: one speaker's words", run.caption("words")),
        run.figure("variance/figure3", "Figure 3: two speakers, one word", run.caption("pair")),
        Text("How far to trust it", "heading"),
        run.figure("variance/spans", "Vocalic parts", run.caption("spans")),
        run.figure("variance/sensitivity", "Sensitivity", run.caption("sensitivity")),
        listing(
            "variance-cells",
            "Each cell",
            run.caption("trust"),
            cells,
            [SPEAKER, SESSION, WORD, *DETAILS],
        ),
        Text("The paper's two suggestions", "heading"),
        _starts(cells),
        matrix(
            "vq",
            "Identification by codewords",
            run.caption("vq"),
            run.table("variance/vq"),
            *VQ,
            Column("score", "Score", ".3f", BOUNDS),
        ),
    ]
    return Section("variance", "Repetition variance", blocks, _findings(cells), _limits(run, cells))


def printed(run: Run) -> list[Table | None]:
    """The paper's own Tables 1 and 2."""
    paper = read_csv(run.resources["paper-variance.csv"])
    titles = {"Table 1: number of states": STATES, "Table 2: share (%)": SHARE}
    return [
        matrix(f"paper-{c.name}", f"The paper's own {title}", "", paper, SPEAKER, WORD, c)
        for title, c in titles.items()
    ]


def _starts(cells: pd.DataFrame) -> Table | None:
    regular = cells[cells.mark == ""]
    rows = [
        {"method": method, "kept": regular[f"kept_{method}"].mean()}
        for method in ("distance", "uniform")
        if f"kept_{method}" in cells
    ]
    return listing(
        "starts",
        "First segmentations",
        "The share of frames that start in the state where they end: the mean of the cells "
        "without a dagger.",
        pd.DataFrame(rows).dropna(),
        [Column("method", "First segmentation"), Column("kept", "Share", ".3f")],
    )


def _new(table: pd.DataFrame, known: pd.DataFrame) -> list[str]:
    return [name for name in table if name not in known]


def _findings(cells: pd.DataFrame) -> list[str]:
    shares = cells.repetition_percent.dropna()
    if shares.empty:
        return ["No speaker has enough takes of a word for its variance to be divided."]
    spread = f"from {shares.min():.0f}% to {shares.max():.0f}% in " * (len(shares) > 1)
    return [
        f"Differences between takes make up {'a median of ' * (len(shares) > 1)}"
        f"{shares.median():.0f}% of the variance in a word's vocalic part "
        f"({spread}{counted(len(shares), 'cell')}; a cell is one speaker's takes of one word). "
        "The rest is the word's own movement."
    ]


def _limits(run: Run, cells: pd.DataFrame) -> list[str]:
    takes, limits = cells.tokens[cells.repetition_percent.notna()], []
    if run.checks["variance"].sessions < 2:
        limits.append(
            "The takes come from one session, or their sessions are not given. They cannot show "
            "how much a speaker varies from day to day."
        )
    if blank := len(cells) - len(takes):
        limits.append(f"Too few takes for a result: {blank} of {counted(len(cells), 'cell')}.")
    if few := (takes < FEW_TAKES).sum():
        limits.append(
            f"Under {FEW_TAKES} takes, and so imprecise: {few} of {counted(len(cells), 'cell')}."
        )
    if takes.max() > UNEQUAL_TAKES * takes.min():
        limits.append(
            f"Cells have from {takes.min()} to {takes.max()} takes. More takes give more states, "
            "so compare Tables 1 and 2 only between cells of like size."
        )
    if early := (cells.mark[takes.index] != "").sum():
        limits.append(
            f"The model stopped growing early in {early} of {counted(len(cells), 'cell')} (marked "
            "†), which overstates their share of repetition variance."
        )
    return limits
