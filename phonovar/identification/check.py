"""What the corpus check says of sentences and their sets."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from typing import Any

from phonovar.corpus.check import Check, wrong_phone_set
from phonovar.corpus.reading import File, Reading
from phonovar.corpus.recordings import LEFT_OUT, NOTE, PROBLEM, Finding
from phonovar.identification.gather import Classes
from phonovar.identification.sets import ACROSS, Split
from phonovar.names import some
from phonovar.segments import CLASSES, REPLICATIONS, SETS

UNEQUAL_TRAINING = 1.5


def check_sentences(reading: Reading, split: Split, rate: int, phone_set: str) -> Check:
    files, rows = reading.files, defaultdict[str, Counter[str]](Counter)
    for file, row in zip(files, split.rows, strict=True):
        rows[file["speaker"]].update(file["segments"] if row["sets"] else {})
        for number in row["sets"]:
            rows[file["speaker"]].update({f"set {number}": 1, f"speech {number}": file["speech"]})
    columns = [f"set {number}" for number in SETS] + list(CLASSES)
    counts: list[list[Any]] = [["speaker", *columns]]
    counts += [[speaker, *(row[c] for c in columns)] for speaker, row in rows.items()]
    title = "sentences in each set, and segments of each class"
    content = [file["labels_digest"] for file in files]
    check = Check.of("identification", reading, rate, title, counts, content)
    check = check.after(wrong_phone_set(files, phone_set))
    return check.after(
        [
            # While files cannot be read, that is why a speaker has no phones.
            *([] if check.problems else _without_phones(files)),
            *(Finding(LEFT_OUT, r["left_out"], r["audio"]) for r in split.rows if r["left_out"]),
            Finding(NOTE, f"{split.method}; the scores are {split.scope}"),
            *_untested(rows, split.scope),
            *_unequal_training(rows),
        ]
    )


def nothing_to_test(split: Split) -> Iterator[Finding]:
    """A problem for the study, though not for enrolment."""
    if split.rows and not any(row["sets"] for row in split.rows):
        yield Finding(
            PROBLEM,
            "nothing is left to train and test on: it takes two speakers with two sessions or four "
            f"sentences each, or with sets 1 and 2 given "
            f"({some(sorted({row['left_out'] for row in split.rows}))})",
        )


def absent_members(classes: Classes, phones: Collection[str]) -> Iterator[Finding]:
    """A misspelt phone would leave a class smaller than its owner thinks."""
    for name, members in classes.items():
        if phones and (absent := [m for m in members if m not in CLASSES and m not in phones]):
            yield Finding(
                PROBLEM,
                f"identification.classes: no recording has the phone {some(absent)} of class "
                f"{name}; the corpus has {some(sorted(phones), 100)}",
            )


def _without_phones(files: list[File]) -> Iterator[Finding]:
    """Such a speaker would get no model, and so leave every class without a score."""
    labelled = {file["speaker"] for file in files if file["segments"]}
    for file in {f["speaker"]: f for f in files if f["speaker"] not in labelled}.values():
        cause = "no label of this speaker marks an audible phone; is it the right tier?"
        yield Finding(PROBLEM, f"{file['labels']}: {cause}")


def _untested(rows: dict[str, Counter[str]], scope: str) -> Iterator[Finding]:
    for speaker, row in rows.items():
        if not any(row[f"set {number}"] for number in SETS):
            yield Finding(NOTE, "speakers in no set, who get no score and are no rival", speaker)
        elif not row["set 2"] + row["set 4"]:
            lack = "one session" if scope == ACROSS else "no test sentence"
            yield Finding(NOTE, f"speakers with {lack}, who are rivals but get no score", speaker)


def _unequal_training(rows: dict[str, Counter[str]]) -> Iterator[Finding]:
    for training, _ in REPLICATIONS.values():
        seconds = sorted(
            (row[f"speech {training}"], speaker)
            for speaker, row in rows.items()
            if row[f"set {training}"]
        )
        if seconds and seconds[-1][0] > UNEQUAL_TRAINING * seconds[0][0]:
            extremes = " to ".join(f"{s:.1f} s ({name})" for s, name in (seconds[0], seconds[-1]))
            cost = "a type that the least cannot train gets no score"
            yield Finding(NOTE, f"unequal training speech in set {training}: {extremes}; {cost}")
