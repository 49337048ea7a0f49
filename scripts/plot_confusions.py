"""Plot the confusions of each class's best type."""

from harness import settings, snakemake

from phonovar.figures.identification import draw_confusions
from phonovar.figures.style import save
from phonovar.formats.tables import read_csv

figure = draw_confusions(read_csv(snakemake.input.confusions), read_csv(snakemake.input.best))
save(figure, snakemake.output, **settings["figure"])
