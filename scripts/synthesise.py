"""Write one synthetic speaker's audio and labels."""

from pathlib import Path

from harness import settings, snakemake

from phonovar.demo import design
from phonovar.demo.speaker import Speaker
from phonovar.formats.audio import write_audio
from phonovar.formats.labels import write_labels

study, name = snakemake.wildcards.study, snakemake.wildcards.speaker
speaker = Speaker(name, settings["seed"], settings["token_variation"])
recordings = design.recordings(study, settings["design"], name, Path(snakemake.output[0]))
for take, recording in enumerate(recordings):
    is_word = study == "variance"
    samples, labels = speaker.word(recording, take) if is_word else speaker.sentence(recording)
    write_audio(recording.audio, samples, design.RATE)
    write_labels(Path(recording.audio).with_suffix(".lab"), labels)
