"""Score one type on held-out parts of the training sets."""

from harness import settings, snakemake

from phonovar.formats.arrays import save
from phonovar.identification.experiment import cross_validate
from phonovar.identification.store import load_class
from phonovar.models.topology import ModelType

model_type = ModelType.parse(snakemake.wildcards.model)
files = zip(settings["classes"], snakemake.input.trials, snakemake.input.frames, strict=True)
credits = {
    bpc: cross_validate(model_type, *load_class(trials, frames), settings["passes"])
    for bpc, trials, frames in files
}
save(snakemake.output[0], **credits)
