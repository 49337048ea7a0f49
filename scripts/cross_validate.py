"""Score one type on held-out parts of the training sets."""

from harness import settings, snakemake

from phonovar.formats.arrays import load, save
from phonovar.identification.experiment import cross_validate
from phonovar.identification.trials import Trials
from phonovar.models.topology import ModelType
from phonovar.segments import Segments

model_type = ModelType.parse(snakemake.wildcards.model)
credits = {
    bpc: cross_validate(model_type, load(path, Segments), load(path, Trials), settings["passes"])
    for bpc, path in zip(settings["classes"], snakemake.input, strict=True)
}
save(snakemake.output[0], **credits)
