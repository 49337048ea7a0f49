"""The corpus check: what a study will run on, what it leaves out, and what stops it."""

import hashlib
import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import Any

from phonovar.corpus.recordings import LEFT_OUT, NOTE, PROBLEM, Finding
from phonovar.corpus.sets import File, Split
from phonovar.names import natural, some
from phonovar.segments import CLASSES, REPLICATIONS, SETS

MOST_UNKNOWN_LABELS = 0.1
UNEQUAL_TRAINING = 1.5
EXAMPLES = 3

Survey = dict[str, Any]


def survey_tokens(
    files: list[File], tokens: list[dict[str, Any]], findings: list[Finding], rate: int
) -> Survey:
    speakers = sorted({token["speaker"] for token in tokens}, key=natural)
    words = sorted({token["word"] for token in tokens}, key=natural)
    used = Counter((t["speaker"], t["word"]) for t in tokens if not t["left_out"])
    counts = [["speaker", *words], *([s, *(used[s, word] for word in words)] for s in speakers)]
    findings = [*findings, *_shared_audio(files)]
    if tokens and not used:
        findings.append(Finding(PROBLEM, f"no token is usable: {tokens[0]['left_out']}"))
    content = [[v for k, v in token.items() if k != "audio"] for token in tokens]
    return _survey("tokens used", counts, files, findings, rate, "word", content)


def survey_sentences(
    files: list[File], split: Split, findings: list[Finding], rate: int, phone_set: str
) -> Survey:
    rows: dict[str, Counter[str]] = defaultdict(Counter)
    for file, number in zip(files, split.sets, strict=True):
        row = rows[file["speaker"]]
        if number:
            row.update({f"set {number}": 1, f"speech {number}": file["speech"], **file["segments"]})
    columns = [f"set {number}" for number in SETS] + list(CLASSES)
    counts: list[list[Any]] = [
        ["speaker", *columns],
        *([s, *(row[c] for c in columns)] for s, row in rows.items()),
    ]
    findings = [*findings, *_wrong_phone_set(files, phone_set), *_unequal_training(rows)]
    if not any(finding.level == PROBLEM for finding in findings):
        findings += _without_phones(files)
    # While files cannot be read, that is why too little is left.
    if not any(finding.level == PROBLEM for finding in findings):
        findings += split.findings
    else:
        findings += [finding for finding in split.findings if finding.level != PROBLEM]
    lists = "one list of sentences" if split.shared else "each speaker's own sentences"
    given = any(file["set"] for file in files)
    findings.append(Finding(NOTE, "the sets are as given" if given else f"the sets divide {lists}"))
    content = [file["labels_digest"] for file in files]
    title = "sentences in each set, and segments of each class"
    return _survey(title, counts, files, findings, rate, "sentence", content)


def survey_unknown(files: list[File], findings: list[Finding], rate: int, phone_set: str) -> Survey:
    counts = [[f["audio"], *(f["segments"].get(bpc, 0) for bpc in CLASSES)] for f in files]
    findings = [*findings, *_wrong_phone_set(files, phone_set)]
    table = [["recording", *CLASSES], *counts]
    return _survey("segments of each class", table, files, findings, rate, "recording", [])


def _survey(
    title: str,
    counts: list[list[Any]],
    files: list[File],
    findings: list[Finding],
    rate: int,
    text: str,
    content: list[Any],
) -> Survey:
    identity = [[f["speaker"], f["text"], f["digest"]] for f in files]
    fields = {"speaker": "speaker", "text": text, "session": "session", "set": "set"}
    return {
        "title": title,
        "counts": counts,
        "files": len(files),
        "seconds": round(sum(file["seconds"] for file in files), 1),
        "rate": rate,
        "rates": sorted(Counter(file["rate"] for file in files).items()),
        "examples": [
            [file["audio"], ", ".join(f"{name} {file[k]}" for k, name in fields.items() if file[k])]
            for file in files[:: len(files) // EXAMPLES + 1]
        ],
        "problems": list(dict.fromkeys(f.what for f in findings if f.level == PROBLEM)),
        "left_out": _grouped(f for f in findings if f.level == LEFT_OUT),
        "notes": _grouped(f for f in findings if f.level == NOTE),
        "digest": hashlib.sha256(json.dumps([identity, content]).encode()).hexdigest(),
    }


def _grouped(findings: Iterable[Finding]) -> list[dict[str, Any]]:
    groups: dict[str, dict[str, Any]] = {}
    for _, what, where, times in findings:
        if repeat := re.match("the same audio as (.*)", what):
            what, where = "duplicate audio", f"{where} (the same as {repeat[1]})"
        group = groups.setdefault(what, {"what": what, "times": 0, "where": []})
        group["times"] += times
        group["where"] += [where] if where else []
    return list(groups.values())


def _shared_audio(files: list[File]) -> Iterable[Finding]:
    first: dict[str, File] = {}
    for file in files:
        other = first.setdefault(file["digest"], file)
        if other["speaker"] != file["speaker"] and other["start"] == file["start"]:
            where = f"{file['audio']} (the same as {other['audio']})"
            yield Finding(NOTE, "duplicate audio under two speakers", where)


def _wrong_phone_set(files: list[File], phone_set: str) -> Iterable[Finding]:
    unknown: Counter[str] = Counter()
    for file in files:
        unknown.update(file["unknown"])
    total = unknown.total() + sum(file["phones"] for file in files)
    if unknown.total() > MOST_UNKNOWN_LABELS * total:
        example = next(file["labels"] for file in files if file["unknown"])
        yield Finding(
            PROBLEM,
            f"{unknown.total() / total:.0%} of the labels are not in the phone set {phone_set}, "
            f"as in {example}: {some([label for label, _ in unknown.most_common()], 12)}. "
            "Check phone_set and tier, or add them under phones",
        )


def _without_phones(files: list[File]) -> Iterable[Finding]:
    """Such a speaker would get no model, and so leave every class without a score."""
    labelled = {file["speaker"] for file in files if file["segments"]}
    for file in {f["speaker"]: f for f in files if f["speaker"] not in labelled}.values():
        cause = "no label of this speaker marks an audible phone; is it the right tier?"
        yield Finding(PROBLEM, f"{file['labels']}: {cause}")


def _unequal_training(rows: dict[str, Counter[str]]) -> Iterable[Finding]:
    for training, _ in REPLICATIONS.values():
        seconds = sorted(
            (row[f"speech {training}"], speaker)
            for speaker, row in rows.items()
            if row[f"set {training}"]
        )
        if seconds and seconds[-1][0] > UNEQUAL_TRAINING * seconds[0][0]:
            extremes = " to ".join(f"{s:.1f} s ({name})" for s, name in (seconds[0], seconds[-1]))
            yield Finding(NOTE, f"unequal training speech in set {training}: from {extremes}")
