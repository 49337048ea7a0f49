"""Compare the systems on single segments and over time."""

from harness import settings, snakemake

from phonovar.formats.arrays import load
from phonovar.formats.tables import write_csv
from phonovar.identification.bootstrap import Bootstrap
from phonovar.identification.comparison import comparison_table, evidence_table, load_systems
from phonovar.identification.trials import Trials

paths = dict(zip(settings["classes"], snakemake.input.segments, strict=True))
tests = {bpc: load(path, Trials).tests for bpc, path in paths.items()}
systems, output = load_systems(snakemake.input.systems), snakemake.output
bootstrap = Bootstrap(Trials.join(list(tests.values())), settings["resamples"], settings["seed"])
write_csv(output.comparison, comparison_table(tests, systems, bootstrap), settings["remark"])
write_csv(output.evidence, evidence_table(tests, systems, bootstrap), settings["remark"])
