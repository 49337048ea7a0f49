"""Both studies' work, done by HTK's tools at their best. Only the tools' own CPU time counts."""

from collections import Counter
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path
from threading import Lock

import numpy as np

from benchmarks import htk_files as files
from benchmarks.measure import CommandFailed, run
from phonovar.evaluation.trials import Trials
from phonovar.models.topology import ModelType
from phonovar.segments import REPLICATIONS, Segments

TOOLS = ("HCopy", "HInit", "HRest", "HVite")
AT_ONCE = 2
VARIANCE_FLOOR = 1e-4
MFCC_E = """\
SOURCEFORMAT = WAV
TARGETKIND = MFCC_E
TARGETRATE = 100000
WINDOWSIZE = 256000
USEHAMMING = T
PREEMCOEF = 0.97
NUMCHANS = 26
NUMCEPS = 22
CEPLIFTER = 22
ENORMALISE = T
SAVECOMPRESSED = F
SAVEWITHCRC = F
"""


@dataclass
class Htk:
    """The tools, a folder to work in, and an account of their calls."""

    binaries: Path
    folder: Path
    seconds: dict[str, float] = field(default_factory=dict)
    failures: Counter[str] = field(default_factory=Counter)

    def __post_init__(self) -> None:
        self._lock, self._numbers = Lock(), count()
        self.folder.mkdir(parents=True)

    @property
    def total(self) -> float:
        return sum(self.seconds.values())

    @property
    def account(self) -> str:
        parts = [f"{tool} {seconds:.1f} s" for tool, seconds in self.seconds.items()]
        parts += [f"{n} failed calls of {tool} not counted" for tool, n in self.failures.items()]
        return ", ".join(parts)

    def mel_cepstra(self, audio: Sequence[Path]) -> list[Path]:
        """One call of HCopy for all the files."""
        folder = self._new_folder()
        (folder / "config").write_text(MFCC_E)
        files.write_lines(folder / "list", (f'"{path}" {i}.mfc' for i, path in enumerate(audio)))
        self._call(folder, "HCopy", "-C", "config", "-S", "list")
        return [folder / f"{i}.mfc" for i in range(len(audio))]

    def identify(
        self, types: Sequence[ModelType], segments: Segments, trials: Trials
    ) -> list[np.ndarray]:
        """For each type (test segments, speakers): 0 for HVite's choice, -inf for the others."""
        data = self._new_folder()
        for number in np.unique(trials.set):
            for speaker in range(len(trials.speakers)):
                own = segments.take((trials.set == number) & (trials.speaker == speaker))
                files.write_segments(data / f"{number}_{speaker}.fea", own)

        def one(model_type: ModelType) -> np.ndarray:
            choices = np.full((len(trials), len(trials.speakers)), -np.inf)
            for replication in trials.replications:
                chosen = self._replicate(model_type, data.name, segments, trials, replication)
                choices[list(chosen), list(chosen.values())] = 0
            return choices[trials.is_test]

        with ThreadPoolExecutor(AT_ONCE) as pool:
            return list(pool.map(one, types))

    def fit_chains(self, tokens: Segments, counts: Sequence[int]) -> None:
        """Segmental k-means on the first paper's model, for each number of states."""
        folder = self._new_folder()
        files.write_segments(folder / "tokens.fea", tokens)

        def one(states: int) -> None:
            transitions = (np.eye(states + 2) + np.eye(states + 2, k=1)) / 2
            transitions[0, :3], transitions[-1] = (0, 0.5, 0.5), 0
            name, dimensions = f"chain{states}", tokens.frames.shape[1]
            files.write_prototype(folder / name, [1] * states, True, transitions, dimensions)
            options = ["-B", "-i", 100, "-u", "mv", "-v", 0, "-l", files.LABEL]
            self._attempt(folder, "HInit", *options, name, "tokens.fea")

        with ThreadPoolExecutor(AT_ONCE) as pool:
            list(pool.map(one, counts))

    def _replicate(
        self, model_type: ModelType, data: str, segments: Segments, trials: Trials, replication: int
    ) -> dict[int, int]:
        """The speaker chosen for each test segment, with all speakers in one pass of HVite."""
        folder, (training, test) = self._new_folder(), REPLICATIONS[replication]
        names = {f"s{k}": k for k in np.flatnonzero(trials.enrolled[replication - 1]).tolist()}
        tests = []
        for name, speaker in names.items():
            features = f"../{data}/{training}_{speaker}.fea"
            self._train(folder / name, model_type, features, segments.frames.shape[1])
            own = np.flatnonzero((trials.set == test) & (trials.speaker == speaker))
            for i, (first, last) in zip(own, files.spans(segments.take(own)), strict=True):
                tests.append(f"{i}.fea=../{data}/{test}_{speaker}.fea[{first},{last}]")
        files.write_lines(folder / "tests", tests)
        files.write_lines(folder / "models", names)
        files.write_lines(folder / "words", (f"{name} {name}" for name in sorted(names)))
        files.write_choice(folder / "network", list(names))
        options = ["-S", "tests", "-w", "network", "-i", "choices", "-o", "ST"]
        self._call(folder, "HVite", *options, "words", "models")
        return {int(i): names[word] for i, word in files.read_choices(folder / "choices").items()}

    def _train(self, model: Path, model_type: ModelType, features: str, dimensions: int) -> None:
        allowed = model_type.allowed
        transitions = allowed / np.maximum(allowed.sum(axis=1, keepdims=True), 1)
        files.write_prototype(
            model, model_type.components, model_type.full, transitions, dimensions
        )
        common = ["-B", "-v", VARIANCE_FLOOR, "-l", files.LABEL, model.name, features]
        # Viterbi passes can empty a component; then Baum-Welch starts from the first clusters.
        if not self._attempt(model.parent, "HInit", *common):
            self._call(model.parent, "HInit", "-i", 0, *common)
        # HRest would drop segments with fewer frames than states, which skips can produce.
        keep_short = ["-t"] * (model_type.shortest < model_type.states)
        self._attempt(model.parent, "HRest", *keep_short, *common)

    def _call(self, folder: Path, tool: str, *arguments: object) -> None:
        cost = run([self.binaries / tool, *arguments], folder)
        with self._lock:
            self.seconds[tool] = self.seconds.get(tool, 0) + cost.cpu

    def _attempt(self, folder: Path, tool: str, *arguments: object) -> bool:
        """A call that the data may defeat. A failure is reported, and costs HTK nothing."""
        try:
            self._call(folder, tool, *arguments)
        except CommandFailed:
            with self._lock:
                self.failures[tool] += 1
            return False
        return True

    def _new_folder(self) -> Path:
        with self._lock:
            folder = self.folder / str(next(self._numbers))
        folder.mkdir()
        return folder
