"""What a run tells the terminal, besides what Snakemake does."""

import shlex
import sys
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from phonovar.corpus.demo.design import REMARK
from phonovar.pipeline.plan import STUDIES, Plan
from phonovar.settings import WORKFLOW


def say(lines: Iterable[str]) -> None:
    for line in lines:
        print(line, file=sys.stderr, flush=True)


def heading(name: str, plans: Mapping[str, Plan]) -> Iterator[str]:
    yield f"phonovar run {name}"
    for role in dict.fromkeys([*STUDIES, *plans]):
        if role not in plans:
            yield f"  {role}: skipped, as it has no real corpus"
        else:
            yield f"  {role}: {REMARK if plans[role].synthetic else plans[role].corpus.source}"


def farewell(results: str, synthetic: bool) -> Iterator[str]:
    page = Path(results, "report.html")
    yield (
        f"\nDone. The report is {page}"
        if page.exists()
        else f"\nDone. The results are in {results}/"
    )
    if synthetic:
        command, example = "./run snakemake", Path("examples/public-speech.yaml")
        if Path.cwd() != WORKFLOW:
            snakefile, example = shlex.quote(str(WORKFLOW / "Snakefile")), WORKFLOW / example
            command = "phonovar" if WORKFLOW.name == "_workflow" else f"snakemake -s {snakefile}"
        yield "That was synthetic speech. For real speech, run:"
        yield f"  {command} --cores all --configfile {shlex.quote(str(example))}"


def failures(logs: str, since: float) -> Iterable[str]:
    """What each job that failed in this run left in its log, as a cluster's has no terminal."""
    messages = []
    for log in sorted(Path(logs).rglob("*.log")):
        text = log.read_text("utf-8", "replace") if log.stat().st_mtime >= since else ""
        if "Traceback (most recent call last)" in text:
            messages.append(f"Error: {text.strip().splitlines()[-1]} (more in {log})")
        elif "Error: " in text:
            messages.append(text[text.index("Error: ") :].strip())
    return dict.fromkeys(messages)
