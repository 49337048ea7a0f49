"""Score one type on held-out parts of the training sets."""

import sys

from phonovar.formats.arrays import save
from phonovar.identification.hmms import HmmSystem
from phonovar.identification.speech import Speech
from phonovar.identification.systems import cross_validate

sys.stderr = open(snakemake.log[0], "w")

classes = [Speech.load(path) for path in snakemake.input.trials]
save(snakemake.output[0], credit=cross_validate(HmmSystem(**snakemake.params.settings), classes))
