"""Dealing the sentences into four sets: two replications of training and test."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from statistics import median
from typing import Any

from phonovar.corpus.duplicates import later_copies
from phonovar.corpus.reading import File
from phonovar.names import natural
from phonovar.segments import REPLICATIONS

ACROSS, WITHIN, MIXED = "across sessions", "within one session", "sessions on both sides"
# A speaker with less than this share of the usual training speech, and less than enough for every
# type, is left out of that replication: without a model for one speaker, nobody gets a score.
LEAST_SHARE, ENOUGH_SECONDS = 1 / 3, 30

Sets = list[set[int]]  # of each file


@dataclass(frozen=True)
class Split:
    rows: list[dict[str, Any]]  # each file's audio, speaker, sentence, session, sets and left_out
    scope: str  # ACROSS, WITHIN or MIXED
    method: str  # in words

    def table(self) -> list[dict[str, Any]]:
        """The rows of sets.csv: one for each recording and set."""
        names = ("audio", "speaker", "sentence", "session")
        return [
            {name: row[name] for name in names} | {"set": number, "left_out": row["left_out"]}
            for row in self.rows
            for number in row["sets"] or [None]
        ]


def split_sentences(files: list[File], per_set: int | str, sessions: str = "across") -> Split:
    """No audio is both trained and tested on, and nobody is tested without training."""
    why = _repeats(files)
    usable = [file for i, file in enumerate(files) if i not in why]
    if any(file["set"] for file in files):
        sets, method = [{file["set"]} - {None} for file in files], "the sets are as given"
    elif sessions == "across" and (spans := _session_spans(usable)):
        sets = [_by_session(f["session"], *spans.get(f["speaker"], ("", ""))) for f in files]
        method = "each speaker's first session trains against the others, and then the last"
    else:
        sets, method = _by_sentence(files, usable, per_set)
    # Two speakers may share a file, as in a conversation, but only on the same side.
    for i, first in later_copies(file["digest"] for file in files).items():
        if sets[i] and sets[first] and sets[i] != sets[first]:
            why.setdefault(i, "audio that is already in another set")
    sets = [set() if i in why else own for i, own in enumerate(sets)]
    for training, test in REPLICATIONS.values():
        for i, reason in _unfit(files, sets, training, test).items():
            sets[i] -= {training, test}
            why[i] = reason
    return _split(files, sets, why, method)


def enrolment_split(files: list[File]) -> Split:
    """Every recording trains, but for later copies."""
    why = _repeats(files)
    return _split(files, [set() if i in why else {1} for i in range(len(files))], why, "enrolment")


def _split(files: list[File], sets: Sets, why: dict[int, str], method: str) -> Split:
    rows = [
        {
            "audio": file["audio"],
            "speaker": file["speaker"],
            "sentence": file["text"],
            "session": file["session"],
            "sets": sorted(own),
            "left_out": why.get(i, "" if own else "sentences in none of the four sets"),
        }
        for i, (file, own) in enumerate(zip(files, sets, strict=True))
    ]
    heard = {(r["speaker"], r["session"], number) for r in rows for number in r["sets"]}
    both_sides = any((s, session, n + 1) in heard for s, session, n in heard if n % 2)
    scope = ACROSS if not both_sides else MIXED if _session_spans(files) else WITHIN
    return Split(rows, scope, method)


def _repeats(files: list[File]) -> dict[int, str]:
    """Later copies of the same audio. Two speakers may share a file if their labels differ."""
    copies = later_copies((file["digest"], file["labels_digest"]) for file in files)
    copies |= later_copies((file["digest"], file["speaker"]) for file in files)
    return {i: f"the same audio as {files[first]['audio']}" for i, first in copies.items()}


def _session_spans(files: list[File]) -> dict[str, tuple[str, str]]:
    """The first and last session of each speaker who has two."""
    sessions: dict[str, set[str]] = defaultdict(set)
    for file in files:
        sessions[file["speaker"]] |= {file["session"]} - {""}
    ordered = {speaker: sorted(own, key=natural) for speaker, own in sessions.items()}
    return {speaker: (own[0], own[-1]) for speaker, own in ordered.items() if len(own) > 1}


def _by_session(session: str, first: str, last: str) -> set[int]:
    if not first:  # a speaker with one session is enrolled, and never tested
        return {1, 3}
    return {1 if session == first else 2, 3 if session == last else 4} if session else set()


def _by_sentence(files: list[File], usable: list[File], per_set: int | str) -> tuple[Sets, str]:
    """Where most speakers read the same sentences, a missing file moves no boundary."""
    readers = Counter(text for _, text in {(file["speaker"], file["text"]) for file in usable})
    speakers = len({file["speaker"] for file in usable})
    shared = sum(readers[file["text"]] > speakers / 2 for file in usable) > len(usable) / 2
    lists = defaultdict(set)
    for file in usable:
        lists["" if shared else file["speaker"]].add(file["text"])
    dealt = {}
    for owner, sentences in lists.items():
        size = (
            len(sentences) // 4 if isinstance(per_set, str) else min(len(sentences) // 4, per_set)
        )
        for i, sentence in enumerate(sorted(sentences, key=natural)[: 4 * size]):
            dealt[owner, sentence] = i // size + 1
    numbers = [dealt.get(("" if shared else file["speaker"], file["text"])) for file in files]
    method = "one list of sentences" if shared else "each speaker's own sentences"
    return [{number} if number else set() for number in numbers], f"the sets divide {method}"


def _unfit(files: list[File], sets: Sets, training: int, test: int) -> dict[int, str]:
    """The files that one replication cannot use, and why."""
    members = {i: files[i]["speaker"] for i, own in enumerate(sets) if own & {training, test}}
    seconds: dict[str, float] = defaultdict(float)
    for i in (i for i in members if training in sets[i]):
        seconds[members[i]] += files[i]["speech"]
    least = min(LEAST_SHARE * median(seconds.values() or [0]), ENOUGH_SECONDS)
    ample = {speaker for speaker, own in seconds.items() if own >= least}
    enrolled = ample if len(ample) > 1 else set(seconds)
    if len(enrolled) < 2 or not any(test in sets[i] and s in enrolled for i, s in members.items()):
        return dict.fromkeys(
            members, f"sets {training} and {test} need two speakers and something to test"
        )
    return {
        i: f"speaker {speaker} is not in sets {training} and {test}: {seconds[speaker]:.1f} s of "
        f"training speech is too little beside the others', and so is neither tested nor a rival"
        for i, speaker in members.items()
        if speaker not in enrolled
    }
