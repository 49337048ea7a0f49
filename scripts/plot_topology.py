"""The variance study's Figure 1."""

from harness import settings, snakemake

from phonovar.figures.style import save
from phonovar.figures.variance import draw_topology

save(draw_topology(), snakemake.output, **settings["figure"])
