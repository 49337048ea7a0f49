"""Every cell's growth, and its result at each alpha."""

from harness import settings, snakemake

from phonovar.formats.files import read_merged
from phonovar.formats.tables import write_csv
from phonovar.variance.tables import keyed_table

sweeps = read_merged(snakemake.input.sweeps)
growth = keyed_table(sweeps["growth"], ["states", "p_value", "repetition_percent"])
alphas = keyed_table(sweeps["alphas"], ["alpha", "states", "repetition_percent"])
write_csv(snakemake.output.growth, growth, **settings["table"])
write_csv(snakemake.output.alphas, alphas, **settings["table"])
