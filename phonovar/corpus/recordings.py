"""What a corpus is made of, and what is found while reading it."""

from dataclasses import dataclass, field
from typing import NamedTuple

PROBLEM, LEFT_OUT, NOTE = "problem", "left out", "note"


class Recording(NamedTuple):
    """A sentence of the identification study, or a token of the variance study."""

    audio: str
    speaker: str
    text: str  # the sentence id, or the word
    session: str = ""
    channel: int | None = None
    labels: str | None = None
    tier: str | int | None = None
    set: int | None = None
    start: float | None = None
    end: float | None = None
    transcript: str | None = None
    take: str = ""


class Finding(NamedTuple):
    """A problem stops the run; anything else is counted and shown."""

    level: str
    what: str
    where: str = ""
    times: int = 1


@dataclass
class Listing:
    """A corpus as its file names and tables describe it, before any audio is decoded."""

    recordings: list[Recording] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)
    rate: int | None = None  # known beforehand only for the built-in corpora

    @property
    def problems(self) -> list[str]:
        return [finding.what for finding in self.findings if finding.level == PROBLEM]

    @property
    def reasons(self) -> list[str]:
        """Why recordings are missing; a problem names its own file."""
        return [f.what if f.level == PROBLEM else f"{f.where}: {f.what}" for f in self.findings]

    def problem(self, message: object, audio: str = "") -> None:
        """Excluding `audio` clears the problem."""
        self.findings.append(Finding(PROBLEM, str(message), audio))

    def leave_out(self, why: str, where: str, times: int = 1) -> None:
        self.findings.append(Finding(LEFT_OUT, why, where, times))
