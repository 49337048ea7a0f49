"""Write one synthetic speaker's audio and labels."""

from pathlib import Path

from phonovar.corpus import receipts
from phonovar.corpus.demo import design
from phonovar.corpus.demo.speaker import Speaker
from phonovar.formats.audio import write_audio
from phonovar.formats.labels import write_labels
from phonovar.pipeline.job import start_job

start_job(snakemake.log[0])

study, name, voice = snakemake.wildcards.study, snakemake.wildcards.speaker, snakemake.params.voice
speaker, receipt = Speaker(name, voice["seed"], voice["token_variation"]), Path(snakemake.output[0])
recordings = design.recordings(study, snakemake.params.design, name, receipt.parent)
for take, recording in enumerate(recordings):
    is_word = study == "variance"
    samples, labels = speaker.word(recording, take) if is_word else speaker.sentence(recording)
    write_audio(recording.audio, samples, design.RATE)
    write_labels(Path(recording.audio).with_suffix(".lab"), labels)
stems = [Path(recording.audio).stem for recording in recordings]
receipts.write(receipt, [stem + suffix for stem in stems for suffix in (".wav", ".lab")])
