"""Bring all speakers' segments of one class together, by set."""

from harness import snakemake

from phonovar.features.phone_file import load_phones, load_segments, load_speaker
from phonovar.formats.files import read_json
from phonovar.identification.gather import gather
from phonovar.identification.store import save_class

bpc, paths = snakemake.wildcards.bpc, snakemake.input.segments
speech = {load_speaker(path): (load_segments(path, bpc), load_phones(path, bpc)) for path in paths}
segments, trials = gather(speech, read_json(snakemake.input.sets))
save_class(snakemake.output.trials, snakemake.output.frames, segments, trials)
