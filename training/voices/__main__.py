"""Make the network, the reference population and the calibration, in that order."""

import argparse
from pathlib import Path

from phonovar.corpus.corpus import read_corpus
from phonovar.formats import arrays
from phonovar.identification.voices import calibration, network
from phonovar.identification.voices.conditions import CONDITIONS
from phonovar.identification.voices.embedding import RESEMBLYZER
from phonovar.identification.voices.population import save_populations
from training.voices.calibration import calibration_trials, fit_calibration
from training.voices.network import train_network
from training.voices.population import fit_population
from training.voices.speech import voices_in
from training.voices.trials import directions

STEPS = ["network", "population", "calibration"]
SPEEDS = (0.8, 0.9, 1, 1.1)
# Readers across sessions, and five men in one studio: strangers can share a microphone too.
CORPORA = ("librispeech", "vcc2016")
UPDATES = 30_000


def main() -> None:
    parser = argparse.ArgumentParser(description="Make the files of phonovar's voice comparison.")
    parser.add_argument("librispeech", type=Path, help="LibriSpeech's folder train-clean-5")
    parser.add_argument("speechocean", type=Path, help="speechocean762's folder WAVE")
    parser.add_argument("--data-dir", default="resources", help="as in the config")
    parser.add_argument("--steps", nargs="+", choices=STEPS, default=STEPS)
    given = parser.parse_args()

    if "network" in given.steps:
        voices = voices_in([given.librispeech, given.speechocean], SPEEDS)
        train_network(voices, UPDATES).save(network.PATH)
    if "population" in given.steps:
        voices = voices_in([given.librispeech])
        save_populations([fit_population(voices, condition) for condition in CONDITIONS])
    if "calibration" in given.steps:
        corpora = [read_corpus(name, data_dir=given.data_dir) for name in CORPORA]
        both = (own for corpus in corpora for own in directions(corpus, RESEMBLYZER))
        trials = [trial for own in both for trial in calibration_trials(*own)]
        plain, fused = (fit_calibration(trials, experts) for experts in (2, 3))
        arrays.save(calibration.PATH, plain, **arrays.flatten(fused, "fused_"))


main()
