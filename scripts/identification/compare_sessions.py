"""Test the same models within their session and across sessions."""

from phonovar.formats.tables import write_csv
from phonovar.identification.hmms import HmmSystem
from phonovar.identification.sessions import session_table
from phonovar.identification.speech import Speech
from phonovar.identification.voices.system import EnhancedSystem
from phonovar.pipeline.job import start_job

start_job(snakemake.log[0])

systems = HmmSystem("V1f", passes=snakemake.params.passes), EnhancedSystem()
speech = ([Speech.load(path) for path in snakemake.input[s.front_end.name]] for s in systems)
table = session_table(zip(systems, speech, strict=True))
write_csv(snakemake.output[0], table, snakemake.params.remark)
