# What a run tells the terminal.

import atexit
import shlex

from snakemake.logging import logger

CHATTY_EVENTS = ("workflow_started", "job_info", "group_info", "job_started", "job_finished")
CHATTY_TEXTS = (
    "Select jobs",
    "Touching output",
    "Assuming unrestricted",
    "Using shell",
    "Rules claiming",
    "Conda environments: ignored",
    "host: ",
    "Activating conda",
    "Complete log",
    "Elapsed time",
)
FAILURE_TEXTS = ("CalledProcessError", "Shutting down", "Exiting because", "At least one job")
PROGRESS = [0]  # after each step, in twentieths


def say(text):
    print(text, file=sys.stderr, flush=True)


def say_what():
    say(f"phonovar run {SETTINGS['name']}")
    for role in dict.fromkeys([*STUDIES, *CORPORA]):
        source = CORPORA[role].source if role in CORPORA else "skipped, as it has no real corpus"
        say(f"  {role}: {REMARK if SYNTHETIC else source}")


def say_where():
    page = f"{RESULTS}/report.html"
    where = f"The report is {page}" if page in wanted() else f"The results are in {RESULTS}/"
    say(f"\nDone. {where}")
    if SYNTHETIC:
        command, example = "./run snakemake", Path("examples/public-speech.yaml")
        if ROOT != Path.cwd():
            command = f"snakemake -s {shlex.quote(str(ROOT / 'Snakefile'))}"
            command, example = command if IS_CHECKOUT else "phonovar", ROOT / example
        say("That was synthetic speech. For real speech, run:")
        say(f"  {command} --cores all --configfile {shlex.quote(str(example))}")


def job_errors():
    """The short messages that this run's failed jobs left in their logs."""
    logs = [log for log in sorted(Path(LOGS).rglob("*.log")) if log.stat().st_mtime >= STARTED]
    endings = [log.read_text(encoding="utf-8").partition("\nError: ")[2] for log in logs]
    return [f"Error: {ending.rpartition('cpu ')[0].strip()}" for ending in endings if ending]


def say_remote_errors():
    """A job on a cluster has no terminal of its own to tell."""
    for message in job_errors() if workflow.non_local_exec else []:
        say(message)


def worth_showing(record):
    """Progress in steps of 5%, in place of a dozen lines for each of several hundred jobs.

    Snakemake's own log file still gets everything.
    """
    event, text = str(getattr(record, "event", "")), str(record.msg)
    if text.startswith("Nothing to be done"):
        atexit.register(say_where)  # Snakemake calls no handler after such a run
    if event == "progress":
        # A group of jobs on a cluster takes many steps at once.
        PROGRESS.append(20 * record.done // record.total)
        return PROGRESS[-1] > PROGRESS[-2]
    if event == "job_error" or any(words in text for words in FAILURE_TEXTS):
        return workflow.non_local_exec or not job_errors()
    return event not in CHATTY_EVENTS and not text.startswith(CHATTY_TEXTS)


def quieten():
    """Unless more was asked for, or the terminal belongs to a workflow that imports this one."""
    asked = workflow.output_settings.verbose or workflow.output_settings.dryrun
    if not asked and Path(workflow.main_snakefile).resolve().parent == ROOT.resolve():
        for handler in logger.handlers:
            if handler.name == "DefaultStreamHandler":
                handler.addFilter(worth_showing)
