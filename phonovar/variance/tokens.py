"""One speaker's tokens: each cut and analysed, or left out with a reason."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from phonovar import limits
from phonovar.corpus.reading import Reading
from phonovar.corpus.recordings import LEFT_OUT, NOTE, Finding, Recording
from phonovar.corpus.selection import cell_of
from phonovar.errors import InputError
from phonovar.features.frames import Framing
from phonovar.features.lpc import WINDOW_SECONDS
from phonovar.settings import Settings
from phonovar.variance.cut_files import CutFiles
from phonovar.variance.cutting import cut_cell
from phonovar.variance.takes import Take, Token, read_takes

Cells = dict[tuple[str, str, str], list[Token]]


def analyse_tokens(recordings: list[Recording], settings: Settings) -> tuple[list[Token], Reading]:
    """One speaker's tokens, with `token_settings`. Their cuts are written as TextGrids."""
    reading, files = Reading(), CutFiles(settings["folder"], recordings)
    listed, cells = _listed(recordings, settings, files, reading), Cells()
    for token in listed:
        if not token.left_out:
            cells.setdefault(cell_of(token.recording, settings["sessions"]), []).append(token)
    heard: dict[str, Token] = {}
    for batch in _batches(cells):
        _cut(batch, settings, files, heard, reading)
    tokens = [token for token in listed if token.word or token.left_out]
    files.write((token.recording, token.word, token.span) for token in tokens)
    reading.files = list({(f["audio"], f["channel"]): f for f in reading.files}.values())
    for token in tokens:
        token.textgrid = files.path(token.recording)
        reading.count(LEFT_OUT, "frames of digital silence", token.where, _silent(token, settings))
    reading.findings += [Finding(LEFT_OUT, t.left_out, t.where) for t in tokens if t.left_out]
    corrected = dict.fromkeys(token.textgrid for token in tokens if token.corrected)
    reading.findings += [Finding(NOTE, "corrected TextGrids", path) for path in corrected]
    return tokens, reading


def _listed(
    recordings: list[Recording], settings: Settings, files: CutFiles, reading: Reading
) -> list[Token]:
    """A token for each take. Those that have no name are numbered within their session."""
    tokens = [Token(recording) for recording in recordings]
    if settings["split"]:
        from phonovar.variance.splitting import split_at_pauses  # scipy.signal is slow to load

        tokens = []
        for recording in recordings:
            with reading.collecting():
                tokens += split_at_pauses(recording, settings["rate"], files, reading)
    counts: Counter[tuple[str, str]] = Counter()
    for token in tokens:
        counts[key := (token.recording.text, token.recording.session)] += 1
        token.recording = token.recording._replace(take=token.recording.take or str(counts[key]))
    return tokens


def _batches(cells: Cells) -> Iterator[Cells]:
    """One cell at a time, to hold little audio; or all at once, to read no file twice."""
    files = [{token.recording.audio for token in own} for own in cells.values()]
    if sum(map(len, files)) > len(set().union(*files)):
        yield cells
    else:
        yield from ({cell: own} for cell, own in cells.items())


def _cut(
    cells: Cells, settings: Settings, files: CutFiles, heard: dict[str, Token], reading: Reading
) -> None:
    """With `max_tokens`, a later token of a cell steps in for each that is left out."""
    waiting, takes = dict(cells), defaultdict[tuple[str, str, str], list[Take]](list)
    short = {cell: settings["max_tokens"] or len(own) for cell, own in cells.items()}
    wanted = short.copy()
    while chosen := [token for cell in cells for token in waiting[cell][: short[cell]]]:
        changed = [cell for cell in cells if waiting[cell][: short[cell]]]
        waiting = {cell: own[short[cell] :] for cell, own in waiting.items()}
        for take in read_takes(chosen, settings, files, reading):
            token = take.token
            # The same samples twice would pass for a perfect repetition.
            if not token.left_out and (first := heard.setdefault(take.digest, token)) is not token:
                token.left_out = f"the same audio as {first.where}"
            if not token.left_out:
                takes[cell_of(token.recording, settings["sessions"])].append(take)
        for cell in changed:
            with reading.collecting():
                _require_few(cell, min(len(takes[cell]), wanted[cell]))
                cut_cell(takes[cell], settings)
            short[cell] = max(wanted[cell] - sum(not t.token.left_out for t in takes[cell]), 0)
    for cell, own in waiting.items():
        reading.count(LEFT_OUT, "tokens past max_tokens", " ".join(cell).strip(), len(own))


def _require_few(cell: tuple[str, str, str], count: int) -> None:
    """Takes found at pauses are not known when the corpus is listed."""
    if count > limits.TOKENS_PER_CELL:
        raise InputError(
            f"{cell[0]}: {count:,} takes of {cell[1]} were found, past the limit of "
            f"{limits.TOKENS_PER_CELL:,} in a cell; set variance.max_tokens"
        )


def _silent(token: Token, settings: Settings) -> int:
    framing, (start, end) = Framing.at(settings["rate"], WINDOW_SECONDS), token.span or (0, 0)
    frames = (round((end - start) * framing.rate) - framing.width) // framing.shift + 1
    return max(frames - len(token.cepstra), 0)
