"""Compare the systems on single segments and over time."""

from harness import settings, snakemake

from phonovar.formats.tables import write_csv
from phonovar.identification.bootstrap import Bootstrap
from phonovar.identification.comparison import comparison_table, evidence_table
from phonovar.identification.store import load_sets, load_systems
from phonovar.identification.trials import Trials
from phonovar.segments import TEST_SETS

tests = load_sets(snakemake.input.segments, settings["classes"], *TEST_SETS)
systems, output = load_systems(snakemake.input.systems), snakemake.output
bootstrap = Bootstrap(Trials.join(list(tests.values())), settings["resamples"], settings["seed"])
write_csv(output.comparison, comparison_table(tests, systems, bootstrap), settings["remark"])
write_csv(output.evidence, evidence_table(tests, systems, bootstrap), settings["remark"])
