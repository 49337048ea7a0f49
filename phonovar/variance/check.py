"""What the corpus check says of tokens."""

from collections import Counter
from typing import Any

from phonovar.corpus.check import Check
from phonovar.corpus.duplicates import later_copies
from phonovar.corpus.reading import Reading
from phonovar.corpus.recordings import NOTE, PROBLEM, Finding
from phonovar.names import natural


def check_tokens(reading: Reading, tokens: list[dict[str, Any]], rate: int) -> Check:
    """`tokens` are the rows of tokens.csv."""
    speakers = sorted({token["speaker"] for token in tokens}, key=natural)
    words = sorted({token["word"] for token in tokens}, key=natural)
    used = Counter((t["speaker"], t["word"]) for t in tokens if not t["left_out"])
    counts = [["speaker", *words], *([s, *(used[s, word] for word in words)] for s in speakers)]
    files, findings = reading.files, []
    for i, first in later_copies((file["digest"], file["start"]) for file in files).items():
        if files[i]["speaker"] != files[first]["speaker"]:
            where = f"{files[i]['audio']} (the same as {files[first]['audio']})"
            findings.append(Finding(NOTE, "duplicate audio under two speakers", where))
    if tokens and not used:
        findings.append(Finding(PROBLEM, f"no token is usable: {tokens[0]['left_out']}"))
    content = [[v for k, v in token.items() if k != "audio"] for token in tokens]
    return Check.of("variance", reading, rate, "tokens used", counts, content).after(findings)
