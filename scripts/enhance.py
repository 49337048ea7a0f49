"""Train the enhanced system on one replication's training set, and score its test set."""

import numpy as np
from harness import settings, snakemake

from phonovar.enhanced.speech import load_speech
from phonovar.enhanced.system import System
from phonovar.formats.arrays import save
from phonovar.identification.store import load_sets
from phonovar.identification.trials import Trials
from phonovar.segments import REPLICATIONS

replication, spectra = int(snakemake.wildcards.number), snakemake.input.spectra
training, tests = (
    load_sets(snakemake.input.segments, settings["classes"], number)
    for number in REPLICATIONS[replication]
)
joined = Trials.join(list(training.values()))
enrolled = joined.enrolled[replication - 1]
scores = {b: np.full((len(t), len(enrolled)), np.nan, np.float32) for b, t in tests.items()}
if System.can_fit(joined):
    system = System.fit(load_speech(spectra, training), joined, enrolled)
    for bpc, own in tests.items():
        scores[bpc][:, enrolled] = system.logits(load_speech(spectra, {bpc: own}))
    system.save(snakemake.output[0], **scores)
else:
    save(snakemake.output[0], **scores)
