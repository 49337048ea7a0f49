"""The job that the paper's and the enhanced features share: one speaker's sentences to files."""

from typing import Any

from phonovar.corpus.recordings import Recording
from phonovar.features.phone_file import save_phones
from phonovar.features.sentences import Analysis, analyse_sentences
from phonovar.formats.files import AnyPath, read_json, write_json


def extract(
    given: dict[str, Any], alignment: AnyPath, analysis: Analysis, arrays: AnyPath, account: AnyPath
) -> None:
    """Write the phone segments, and the account of the reading."""
    source = read_json(alignment) if given["aligned"] else given | {"findings": []}
    cut = analyse_sentences([Recording(*row) for row in source["recordings"]], given, analysis)
    save_phones(arrays, Recording(*given["recordings"][0]).speaker, cut.segments, cut.phones)
    findings = source["findings"] + cut.reading.findings
    write_json(account, {"files": cut.reading.files, "findings": findings})
