"""Check one speaker's sentences, and cut them into phone segments."""

from pathlib import Path

from phonovar.corpus.sentences import read_sentences
from phonovar.pipeline import stamps
from phonovar.pipeline.job import start_job

start_job(snakemake.log[0])

params, output = snakemake.params, snakemake.output
rate, mapping, folder = (params.reading[key] for key in ("rate", "mapping", "folder"))
paths = stamps.source_files(params.recordings, mapping.get("dictionary"))
stamps.write_memo(output.memo, paths, params.stamp)
sentences = read_sentences(params.recordings, rate, mapping, Path(folder), params.code)
sentences.save(output.reading, output.phones)
