"""The tables of all cells, and the paper's Tables 1 and 2."""

from itertools import product

import numpy as np
import pandas as pd

from phonovar.formats.tables import with_interval
from phonovar.names import cell_keys, natural
from phonovar.variance.token_file import Cell

VARIANCES = ["global_variance", "repetition_variance"]
REGULAR_STOPS = ("hotelling", "fixed")


def keyed_table(rows: list[Cell], columns: list[str]) -> pd.DataFrame:
    """The given columns, after those that name a cell."""
    keys = cell_keys(rows[0]) if rows else ["speaker", "word"]
    return pd.DataFrame(rows, columns=[*keys, *columns])


def in_order(cells: list[Cell]) -> list[Cell]:
    """By speaker, session and word, however the work was divided."""
    keys = ("speaker", "session", "word")
    return sorted(cells, key=lambda cell: [natural(cell.get(key, "")) for key in keys])


def steps_table(cells: list[Cell], name: str) -> pd.DataFrame:
    """Each cell's `growth` by state count, or its `sensitivity` to alpha."""
    keys = cell_keys(cells[0])
    rows = [
        {key: cell[key] for key in keys} | step for cell in cells for step in cell.get(name, [])
    ]
    columns = ["states", "p_value"] if name == "growth" else ["alpha", "states"]
    return pd.DataFrame(rows, columns=[*keys, *columns, "repetition_percent"])


def cells_table(cells: list[Cell]) -> pd.DataFrame:
    """A row for every speaker and word, also where the speaker lacks the word."""
    found = {(cell["speaker"], cell.get("session"), cell["word"]): cell for cell in cells}
    words = sorted({cell["word"] for cell in cells}, key=natural)
    rows = []
    for (speaker, session), word in product(dict.fromkeys(key[:2] for key in found), words):
        absent = {"speaker": speaker, "word": word, "session": session, "stop_reason": "no_tokens"}
        cell = found.get((speaker, session, word), absent | {"tokens": 0, "frames": 0})
        rows.append(cell | {name: np.sum(cell.get(name, np.nan)) for name in VARIANCES})
    columns = ["tokens", "frames", "states", "stop_reason", *VARIANCES]
    table = pd.DataFrame(rows, columns=[*cell_keys(cells[0]), *columns])
    table["repetition_percent"] = 100 * table.repetition_variance / table.global_variance
    table["phonetic_variance"] = table.global_variance - table.repetition_variance
    return table.astype({"states": "Int64"}).round(8)


def coefficients_table(cells: list[Cell]) -> pd.DataFrame:
    keys = cell_keys(cells[0])
    rows = [
        [*(cell[key] for key in keys), n, *values]
        for cell in cells
        for n, values in enumerate(zip(*(cell.get(v, []) for v in VARIANCES), strict=True), 1)
    ]
    return pd.DataFrame(rows, columns=[*keys, "coefficient", *VARIANCES]).round(10)


def paper_table(cells: pd.DataFrame, column: str) -> tuple[pd.DataFrame, list[list[str]]]:
    """A row for each speaker and a column for each word: as numbers, and as text to print.

    A cell that did not stop on the test has a dagger in print, and its reason in a last column.
    Any `low` and `high` are printed too.
    """
    keys = [key for key in cell_keys(cells) if key != "word"]
    words = list(dict.fromkeys(cells.word))
    values, printed, notes = [], [[*keys, *words]], []
    for label, row in cells.groupby(keys, sort=False):
        marked = ~row.stop_reason.isin(REGULAR_STOPS)
        texts = ["" if pd.isna(v) else f"{v:.{int(column != 'states')}f}" for v in row[column]]
        values.append([*label, *texts])
        if "low" in row:
            texts = [with_interval(v, a, b, 1) for v, a, b in row[[column, "low", "high"]].values]
        printed.append(
            [*map(str, label), *(t + "†" * m for t, m in zip(texts, marked, strict=True))]
        )
        notes.append("; ".join(row.word[marked] + ": " + row.stop_reason[marked]))
    table = pd.DataFrame(values, columns=printed[0])
    if any(notes):
        table.insert(table.shape[1], "note", notes, allow_duplicates=True)
    return table, printed


def caption(cells: pd.DataFrame, column: str, alpha: float, states: int | None, remark: str) -> str:
    subject = {
        "states": "Number of states",
        "repetition_percent": "Repetition variance as a percentage of global variance",
    }[column]
    text = f"{subject}, " + (f"with the count fixed at {states}" if states else f"at α = {alpha:g}")
    text += ", with 95% intervals" * ("low" in cells)
    text += f" ({remark})." if remark else "."
    if reasons := sorted(set(cells.stop_reason) - set(REGULAR_STOPS)):
        text += f" † Did not stop on the test ({', '.join(reasons)}); cells.csv says why for each."
    return text


def opposed_pair(
    cells: pd.DataFrame, word: str | None = None, pair: list[str] | None = None
) -> tuple[pd.DataFrame, bool]:
    """Two cells of one word for the paper's Figure 3, if there are two, and whether they show
    its effect: the first has the higher global but the lower repetition variance.

    The best pair is the one in which the smaller of those two ratios is largest.
    """
    usable = cells.dropna(subset=VARIANCES)
    if word:
        usable = usable[usable.word == word]
    if pair:
        usable = usable[usable.speaker.isin(pair)]
    best, chosen = -np.inf, usable.iloc[:1]
    for _, group in usable.groupby("word", sort=False):
        total, repetition = np.log(group[VARIANCES].to_numpy(float)).T
        margin = np.minimum(total[:, None] - total, repetition - repetition[:, None])
        speakers = group.speaker.to_numpy()
        margin[speakers[:, None] == speakers] = -np.inf
        if margin.max() > best:
            best, chosen = margin.max(), group.iloc[list(divmod(margin.argmax(), len(group)))]
    return chosen, bool(best > 0)
