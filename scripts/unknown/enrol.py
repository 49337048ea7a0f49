"""Learn the voices from all of the corpus."""

import sys

from phonovar.corpus.reading import Reading
from phonovar.errors import InputError
from phonovar.formats.arrays import load, load_mapped
from phonovar.identification.enhanced.voices import Voices
from phonovar.identification.gather import gather
from phonovar.identification.sets import enrolment_split
from phonovar.identification.speech import Speech
from phonovar.segments import Phones

sys.stderr = open(snakemake.log[0], "w")

given, classes, rate = snakemake.input, snakemake.params.classes, snakemake.params.rate
files = Reading.load(*given.readings).files
paths = zip(given.phones, given.frames, strict=True)
speakers, split = [(load(p, Phones), load_mapped(f)) for p, f in paths], enrolment_split(files)
speech = Speech.join([gather(speakers, split, classes, bpc, rate) for bpc in classes])
try:
    Voices.enrol(speech, classes, files).save(snakemake.output[0])
except InputError as error:
    sys.exit(f"Error: {error}")
