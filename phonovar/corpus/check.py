"""The corpus check: what a study will run on, what it leaves out, and what stops it."""

import hashlib
import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass, replace
from typing import Any

from phonovar.corpus.reading import File, Reading
from phonovar.corpus.recordings import PROBLEM, Finding
from phonovar.formats.files import AnyPath, read_json, write_json
from phonovar.names import some
from phonovar.segments import CLASSES

MOST_UNKNOWN_LABELS = 0.1
EXAMPLES = 3
TEXTS = {"variance": "word", "identification": "sentence", "unknown": "recording"}


@dataclass(frozen=True)
class Check:
    role: str  # variance, identification or unknown
    title: str  # of the counts
    counts: list[list[Any]]  # a table, with its header
    findings: list[Finding]
    files: int
    speakers: int
    sessions: int  # of the speaker with the most; 0 if they are not known
    seconds: float
    rate: int  # of the analysis
    rates: list[tuple[int, int]]  # of the files, each with its count
    examples: list[tuple[str, str]]  # of how a name was read
    digest: str  # of the audio and labels

    @classmethod
    def of(
        cls, role: str, reading: Reading, rate: int, title: str, counts: list, content: list
    ) -> "Check":
        """`content` is whatever besides the audio tells this input from another."""
        files = reading.files
        identity = [[f["speaker"], f["text"], f["digest"]] for f in files]
        names = {"speaker": "speaker", "text": TEXTS[role], "session": "session", "set": "set"}
        sessions = Counter(
            s for s, _ in {(f["speaker"], f["session"]) for f in files if f["session"]}
        )
        return cls(
            role=role,
            title=title,
            counts=counts,
            findings=reading.findings,
            files=len(files),
            speakers=len({file["speaker"] for file in files}),
            sessions=max(sessions.values(), default=0),
            seconds=round(sum(file["seconds"] for file in files), 1),
            rate=rate,
            rates=sorted(Counter(file["rate"] for file in files).items()),
            examples=[
                (f["audio"], ", ".join(f"{name} {f[key]}" for key, name in names.items() if f[key]))
                for f in files[:: len(files) // EXAMPLES + 1]
            ],
            digest=hashlib.sha256(json.dumps([identity, content]).encode()).hexdigest(),
        )

    @classmethod
    def load(cls, path: AnyPath) -> "Check":
        fields = read_json(path)
        return cls(**fields | {"findings": [Finding(*row) for row in fields["findings"]]})

    def save(self, path: AnyPath) -> None:
        write_json(path, asdict(self))

    def after(self, findings: Iterable[Finding]) -> "Check":
        """With what was found before any file was read."""
        return replace(self, findings=[*findings, *self.findings])

    @property
    def problems(self) -> list[str]:
        return list(dict.fromkeys(f.what for f in self.findings if f.level == PROBLEM))

    def groups(self, level: str) -> list[dict[str, Any]]:
        """Each cause once: `what`, how many `times` and `where`."""
        groups: dict[str, dict[str, Any]] = {}
        for _, what, where, times in (f for f in self.findings if f.level == level):
            if repeat := re.match("the same audio as (.*)", what):
                what, where = "duplicate audio", f"{where} (the same as {repeat[1]})"
            group = groups.setdefault(what, {"what": what, "times": 0, "where": []})
            group["times"] += times
            group["where"] += [where] if where else []
        return [g | {"where": list(dict.fromkeys(g["where"]))} for g in groups.values()]


def check_unknown(reading: Reading, rate: int, phone_set: str) -> Check:
    counts = [[f["text"], *(f["segments"].get(bpc, 0) for bpc in CLASSES)] for f in reading.files]
    table = [["recording", *CLASSES], *counts]
    check = Check.of("unknown", reading, rate, "segments of each class", table, [])
    return check.after(wrong_phone_set(reading.files, phone_set))


def wrong_phone_set(files: list[File], phone_set: str) -> Iterator[Finding]:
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
