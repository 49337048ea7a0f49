"""Align one speaker's transcripts."""

from harness import settings, snakemake

from phonovar.corpus.align import align_recordings
from phonovar.corpus.recordings import Recording
from phonovar.formats.files import write_json

recordings = [Recording(*row) for row in settings["given"]["recordings"]]
done, findings = align_recordings(recordings, settings["given"]["dictionary"], settings["code"])
write_json(snakemake.output[0], {"recordings": done, "findings": findings})
