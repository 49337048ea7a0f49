"""Running the real workflow on a small corpus in a temporary folder."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pandas as pd
import yaml

from phonovar.corpus.demo import design
from phonovar.corpus.demo.speaker import Speaker
from phonovar.formats.audio import write_audio
from phonovar.formats.labels import write_labels

ROOT = Path(__file__).parents[1]
WORDS = {"audio": "words/{speaker}/{word}_{session}_{take}.wav"}
SENTENCES = {
    "audio": "sentences/{speaker}/{sentence}.wav",
    "labels": "sentences/{speaker}/{sentence}.lab",
}
SMALL_DEMO = {
    "demo": {
        "variance": {"speakers": 2, "sessions": 2, "takes": 3},
        "identification": {"speakers": 2, "sentences": 20},
    },
    "variance": {"words": ["we", "how"]},
    "identification": {"classes": ["NA", "VO"], "models": ["V1", "L2s11"]},
}


def write_words(folder, speakers=("ann", "bob"), takes=3):
    for name in speakers:
        voice, size = Speaker(name), {"sessions": 2, "takes": takes}
        files = design.recordings("variance", size, name, folder / "words" / name)
        for take, recording in enumerate(files):
            if recording.text in ("we", "how"):
                write_audio(recording.audio, voice.word(recording, take)[0], design.RATE)


def write_sentences(folder, speakers=("ann", "bob"), count=8, seed=0):
    for name in speakers:
        own = folder / "sentences" / name
        for recording in design.recordings("identification", {"sentences": count}, name, own):
            samples, labels = Speaker(name, seed).sentence(recording)
            write_audio(recording.audio, samples, design.RATE)
            write_labels(recording.labels, labels)


def copy_workflow(target):
    """A copy whose code a test may edit."""
    for name in ("phonovar", "scripts", "workflow", "profiles", "envs"):
        shutil.copytree(ROOT / name, target / name)
    for name in ("Snakefile", "config.yaml"):
        shutil.copy(ROOT / name, target)
    return target


class Run:
    """A working folder with a config, study.yaml."""

    def __init__(self, folder, config, workflow=ROOT):
        self.folder, self.config, self.workflow = folder, json.loads(json.dumps(config)), workflow
        self.results = folder / "results" / "study"

    def command(self, *arguments, cores=2):
        if self.config is not None:
            config = {"figures": {"dpi": 50}} | self.config  # drawing is most of a small run
            (self.folder / "study.yaml").write_text(yaml.safe_dump(config))
        snakemake = [sys.executable, "-m", "snakemake", "-s", str(self.workflow / "Snakefile")]
        return [*snakemake, *arguments, "--cores", str(cores), "--configfile", "study.yaml"]

    def __call__(self, *arguments, cores=2, fails=False):
        """Run Snakemake and return what it printed."""
        command = self.command(*arguments, cores=cores)
        done = subprocess.run(command, cwd=self.folder, capture_output=True, text=True, timeout=900)
        output = done.stdout + done.stderr
        assert bool(done.returncode) == fails, output
        assert "Traceback" not in output, output
        return output

    def jobs(self, *arguments):
        """Run Snakemake and return the jobs that ran, as rule/wildcards."""
        before = self._logs()
        self(*arguments)
        return {job for job, time in self._logs().items() if before.get(job) != time}

    def table(self, name):
        return pd.read_csv(self.results / name, keep_default_na=False, dtype={"speaker": str})

    def tables(self):
        files = [p for p in self.results.rglob("*") if p.suffix in (".csv", ".md", ".tex")]
        return {str(path.relative_to(self.results)): path.read_bytes() for path in files}

    def _logs(self):
        logs = (self.results / "logs").glob("*/*.log")
        return {f"{log.parent.name}/{log.stem}": log.stat().st_mtime_ns for log in logs}
