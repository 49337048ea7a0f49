"""The files of one speaker's phone segments, which the paper's and the enhanced features share."""

from typing import Any

from phonovar.corpus.recordings import Recording
from phonovar.features.sentences import Analysis, analyse_sentences
from phonovar.formats.arrays import flatten, save
from phonovar.formats.files import AnyPath, read_json, write_json


def extract(
    given: dict[str, Any], alignment: AnyPath, analysis: Analysis, arrays: AnyPath, account: AnyPath
) -> None:
    """Write each class's Segments and Phones under its name, and the account of the reading."""
    source = read_json(alignment) if given["aligned"] else given | {"findings": []}
    speech = analyse_sentences([Recording(*row) for row in source["recordings"]], given, analysis)
    columns: dict[str, Any] = {}
    for bpc, segments in speech.segments.items():
        columns |= flatten(segments, bpc) | flatten(speech.phones[bpc], bpc)
    save(arrays, **columns)
    findings = source["findings"] + speech.reading.findings
    speaker = Recording(*given["recordings"][0]).speaker
    write_json(account, {"speaker": speaker, "files": speech.reading.files, "findings": findings})
