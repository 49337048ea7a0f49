"""Bring all speakers' segments of one class together, by set."""

from harness import settings, snakemake

from phonovar.corpus.sets import split_sentences
from phonovar.formats.arrays import load, save, save_mappable
from phonovar.formats.files import read_json
from phonovar.identification.gather import gather
from phonovar.segments import Phones, Segments

bpc, files, speech = snakemake.wildcards.bpc, [], {}
for path, reading in zip(snakemake.input.segments, snakemake.input.readings, strict=True):
    own = read_json(reading)
    files += own["files"]
    speech[own["speaker"]] = load(path, Segments, bpc), load(path, Phones, bpc)
sets = split_sentences(files, settings["sentences_per_set"]).sets
segments, trials = gather(speech, files, sets)
save(snakemake.output.trials, trials, lengths=segments.lengths)
save_mappable(snakemake.output.frames, segments.frames)
