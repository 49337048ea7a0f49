"""Check one speaker's sentences, cut them into phone segments, and take the paper's features."""

from pathlib import Path

from phonovar.corpus.sentences import read_sentences
from phonovar.features.front_ends import MFCC, Extraction
from phonovar.formats.arrays import save_mappable
from phonovar.pipeline import stamps
from phonovar.pipeline.job import start_job

start_job(snakemake.log[0])

params, output = snakemake.params, snakemake.output
rate, mapping, folder = (params.reading[key] for key in ("rate", "mapping", "folder"))
paths = stamps.source_files(params.recordings, mapping.get("dictionary"))
stamps.write_memo(output.memo, paths, params.stamp)
mfcc = Extraction(MFCC, rate)
hear = mfcc.hear if snakemake.wildcards.role == "identification" else None
sentences = read_sentences(params.recordings, rate, mapping, Path(folder), params.code, hear)
save_mappable(output.mfcc, mfcc.rows)
sentences.save(output.reading, output.phones)
