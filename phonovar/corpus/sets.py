"""Dealing the sentences into four sets: two replications of training and test."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from typing import Any

from phonovar.corpus.recordings import LEFT_OUT, PROBLEM, Finding
from phonovar.names import natural, some
from phonovar.segments import REPLICATIONS

UNUSED = 0

File = dict[str, Any]  # an entry of Reading.files


@dataclass(frozen=True)
class Split:
    sets: list[int]  # of each file
    findings: list[Finding]
    shared: bool  # whether the speakers read the same sentences


def split_sentences(files: list[File], per_set: int | str) -> Split:
    """A set for each file. No audio is in two sets, and nobody is tested without training."""
    why = _repeats(files)
    usable = [file for i, file in enumerate(files) if i not in why]
    findings, shared = [], _same_sentences(usable)
    if any(file["set"] for file in files):
        sets = [file["set"] or UNUSED for file in files]
    else:
        lists = defaultdict(set)
        for file in usable:
            lists["" if shared else file["speaker"]].add(file["text"])
        dealt = {owner: _deal(sentences, per_set) for owner, sentences in lists.items()}
        sets = [dealt.get("" if shared else f["speaker"], {}).get(f["text"], UNUSED) for f in files]

    first_set: dict[str, int] = {}
    for i, file in enumerate(files):
        if i not in why and not sets[i]:
            why[i] = "sentences in none of the four sets"
        elif i not in why and first_set.setdefault(file["digest"], sets[i]) != sets[i]:
            why[i] = "audio that is already in another set"
    for training, test in REPLICATIONS.values():
        members = [i for i, s in enumerate(sets) if s in (training, test) and i not in why]
        enrolled = {files[i]["speaker"] for i in members if sets[i] == training}
        tested = [i for i in members if sets[i] == test and files[i]["speaker"] in enrolled]
        for i in members:
            if len(enrolled) < 2 or not tested:
                why[i] = f"sets {training} and {test} need two speakers and something to test"
            elif files[i]["speaker"] not in enrolled:
                why[i] = f"test sentences of a speaker with none in set {training}"

    findings += [Finding(LEFT_OUT, why[i], files[i]["audio"]) for i in sorted(why)]
    sets = [UNUSED if i in why else s for i, s in enumerate(sets)]
    if files and not any(sets):
        reasons = some(sorted(set(why.values())))
        message = (
            "nothing is left to train and test on: it takes two speakers with four sentences "
            f"each, or with sets 1 and 2 given ({reasons})"
        )
        findings.append(Finding(PROBLEM, message))
    return Split(sets, findings, shared)


def set_rows(files: list[File], split: Split) -> list[dict[str, Any]]:
    """The rows of sets.csv: each file's set, or why it has none."""
    why = {finding.where: finding.what for finding in split.findings}
    return [
        {
            "audio": file["audio"],
            "speaker": file["speaker"],
            "sentence": file["text"],
            "set": number or None,
            "left_out": "" if number else why[file["audio"]],
        }
        for file, number in zip(files, split.sets, strict=True)
    ]


def _repeats(files: list[File]) -> dict[int, str]:
    """Later copies of the same audio. Two speakers may share a file if their labels differ."""
    seen: dict[str, list[File]] = defaultdict(list)
    why = {}
    for i, file in enumerate(files):
        for other in seen[file["digest"]]:
            if (
                other["speaker"] == file["speaker"]
                or other["labels_digest"] == file["labels_digest"]
            ):
                why[i] = f"the same audio as {other['audio']}"
                break
        else:
            seen[file["digest"]].append(file)
    return why


def _same_sentences(files: list[File]) -> bool:
    """Whether most recordings are of sentences that most speakers read."""
    readers = Counter(file["text"] for file in files)
    speakers = len({file["speaker"] for file in files})
    return sum(n for n in readers.values() if n > speakers / 2) > 0.5 * len(files)


def _deal(sentences: set[str], per_set: int | str) -> dict[str, int]:
    size = len(sentences) // 4
    size = size if isinstance(per_set, str) else min(size, per_set)
    return {s: i // size + 1 for i, s in enumerate(sorted(sentences, key=natural)[: 4 * size])}
