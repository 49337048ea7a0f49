"""Deal the sentences into sets, and check all speakers' together."""

from phonovar.corpus.reading import Reading
from phonovar.formats.arrays import load_array
from phonovar.formats.files import write_json
from phonovar.identification.check import absent_members, check_sentences, nothing_to_test
from phonovar.identification.sets import split_sentences
from phonovar.pipeline.job import start_job

start_job(snakemake.log[0])

settings, reading = snakemake.params.settings, Reading.load(*snakemake.input.readings)
split = split_sentences(reading.files, settings["sentences_per_set"], settings["sessions"])
write_json(snakemake.output.split, vars(split))

check = check_sentences(reading, split, settings["rate"], settings["phone_set"])
phones = {phone for path in snakemake.input.phones for phone in load_array(path, "phone").tolist()}
faults = [*absent_members(settings["classes"], phones)]
faults += [] if settings["enrolling"] or check.problems else nothing_to_test(split)
check.after(faults).save(snakemake.output.check)
