"""Score some types on held-out parts of the training sets."""

from phonovar.formats.arrays import save
from phonovar.identification.hmms import HmmSystem
from phonovar.identification.speech import Speech
from phonovar.identification.systems import cross_validate
from phonovar.pipeline.job import start_job

start_job(snakemake.log[0])

classes = [Speech.load(path) for path in snakemake.input.trials]
systems = [HmmSystem(**settings) for settings in snakemake.params.settings]
save(snakemake.output[0], **{system.name: cross_validate(system, classes) for system in systems})
