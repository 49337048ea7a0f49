"""Set every test piece against every enrolled speaker."""

from phonovar.evaluation.results import load_scores
from phonovar.formats.tables import write_csv
from phonovar.identification.speech import Speech
from phonovar.identification.verification import metrics_table, trials_table, verify
from phonovar.pipeline.job import start_job

start_job(snakemake.log[0])

classes, params = [Speech.load(path) for path in snakemake.input.trials], snakemake.params
scores = dict(zip(params.systems, map(load_scores, snakemake.input.scores), strict=True))
pieces = list(verify(classes, scores, params.threshold))
metrics = metrics_table(pieces).assign(sessions=str(classes[0].trials.scope))
write_csv(snakemake.output.metrics, metrics, params.remark)
write_csv(snakemake.output.trials, trials_table(pieces), params.remark)
