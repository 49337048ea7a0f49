"""What was analysed, and what was left out."""

import pandas as pd

from phonovar.corpus.check import Check
from phonovar.corpus.recordings import LEFT_OUT, NOTE
from phonovar.names import natural, some
from phonovar.report.blocks import SPEAKER, Section, Table, Text, counted, listing, matrix
from phonovar.report.grids import Column
from phonovar.report.run import Run

TITLES = {
    "variance": "Repeated words",
    "identification": "Sentences",
    "unknown": "Questioned recordings",
}
PUBLIC = {
    "demo": "the synthetic demo corpus",
    "fsdd": "the Free Spoken Digit Dataset",
    "vcc2016": "the Voice Conversion Challenge 2016 corpus",
    "librispeech": "LibriSpeech",
}
# A note on more files than this is about the corpus, and check.txt names them.
MOST_NOTED = 10


def overview(run: Run) -> list[dict[str, object]]:
    """For each corpus: its title, its size in a few figures, and a line of detail."""
    cards: list[dict[str, object]] = []
    for role, check in run.checks.items():
        figures = [counted(check.files, "recording"), f"{check.seconds / 60:,.1f} minutes"]
        details = []
        if role != "unknown":
            figures.insert(0, counted(check.speakers, "speaker"))
            details = [sessions(check), *_groups(run, role)]
        if role == "variance":
            takes = sum(sum(row[1:]) for row in check.counts[1:])
            words = counted(len(check.counts[0]) - 1, "word")
            details.insert(0, f"{counted(takes, 'take')} of {words} were used")
        if name := run.built_in(role):
            details.insert(0, f"From {PUBLIC.get(name, name)}")
        if run.model_labelled(role):
            details.append("The speech sounds are model-labelled")
        if role != "unknown":
            details.append(f"Analysed at {check.rate / 1000:g} kHz")
        elif len(ranking := run.table("unknown/ranking")):
            # The check does not count those with no speech.
            figures[0] = counted(ranking.recording.nunique(), "recording")
            details.insert(0, f"Compared with {counted(ranking.speaker.nunique(), 'speaker')}")
        cards.append({"title": TITLES[role], "figures": figures, "details": details})
    return cards


def sessions(check: Check) -> str:
    if check.sessions < 2:
        return "One session for each speaker" if check.sessions else "Sessions are not given"
    return f"Up to {check.sessions} sessions for each speaker"


def section(run: Run) -> Section:
    section = Section("corpus", "Recordings used and left out")
    for role, check in run.checks.items():
        left_out = _findings(run, check, LEFT_OUT)
        section.blocks += [
            Text(TITLES[role], "heading"),
            _counts(check),
            listing(
                f"{role}-left-out",
                "Left out",
                "Files go by their paths within the corpus. The count is of what the cause names.",
                left_out,
                [
                    Column("where", "Where"),
                    Column("cause", "Cause"),
                    Column("times", "Count", ",.0f"),
                ],
            )
            or Text("Nothing was left out."),
        ]
        for group in check.groups(NOTE):
            places = some([run.shareable(where) for where in group["where"]], MOST_NOTED)
            text = run.shareable(group["what"]) + (f" ({group['times']}): {places}" * bool(places))
            section.blocks.append(Text(f"Note: {text}."))
        if causes := [
            f"{run.shareable(g['what'])} ({g['times']:,})" for g in check.groups(LEFT_OUT)
        ]:
            section.limits.append(f"Left out of the {TITLES[role].lower()}: {some(causes, 3)}.")
        if run.model_labelled(role):
            section.limits.append(
                f"In the {TITLES[role].lower()}, the speech sounds are model-labelled, so some "
                "segments have the wrong class or boundaries (see docs/segmenting.md)."
            )
    return section


def _findings(run: Run, check: Check, level: str) -> pd.DataFrame:
    rows = [
        (run.shareable(finding.where), run.shareable(finding.what), finding.times)
        for finding in check.findings
        if finding.level == level
    ]
    return pd.DataFrame(rows, columns=["where", "cause", "times"])


def _counts(check: Check) -> Table | None:
    (label, *names), *rows = check.counts
    counts = [(row[0], *pair) for row in rows for pair in zip(names, row[1:], strict=True)]
    return matrix(
        f"{check.role}-counts",
        check.title.capitalize(),
        "",
        pd.DataFrame(counts, columns=[label, "of", "count"]),
        SPEAKER._replace(name=label, title=label.capitalize()),
        Column("of", "Of"),
        Column("count", "Count", ",.0f"),
    )


def _groups(run: Run, role: str) -> list[str]:
    """How many speakers have each value of the speaker table's columns."""
    table = run.table({"variance": "variance/cells"}.get(role, "identification/sets"))
    lines = []
    for column in run.speaker_columns(table):
        if column.name in table:
            sizes = table.drop_duplicates("speaker")[column.name].value_counts()
            named = [f"{name} ({sizes[name]})" for name in sorted(sizes.index, key=natural) if name]
            lines += [f"{column.title}: {some(named, 8)}"] if named else []
    return lines
