"""The paper's repetition variance by state, and every frame with its state."""

from phonovar.figures.profiles import draw_states
from phonovar.figures.style import save
from phonovar.formats.files import read_merged
from phonovar.formats.long_tables import write_parts
from phonovar.formats.tables import write_csv
from phonovar.pipeline.job import start_job
from phonovar.variance.consistency.states import STATE_COLUMNS, frames_table, state_rows
from phonovar.variance.tables import in_order, keyed_table
from phonovar.variance.token_file import load_cells

start_job(snakemake.log[0])

output, extras, paths = snakemake.output, snakemake.params.table, snakemake.input.cepstra
cells = in_order(read_merged(snakemake.input.cells)["cells"])
write_parts(output.frames, (frames_table(*cell) for cell in load_cells(cells, paths)), **extras)
rows = [row for cell, own in load_cells(cells, paths) for row in state_rows(cell, own.tokens)]
states = keyed_table(rows, STATE_COLUMNS).round(6)
write_csv(output.states, states, **extras)
save(draw_states(states), output[0:2], **snakemake.params.figure)
