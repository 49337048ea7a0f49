"""Download a public corpus, unless it is there."""

from pathlib import Path

from harness import settings, snakemake

from phonovar.corpus.download import Archive, download
from phonovar.corpus.public import RECEIPT, public_corpus

corpus = public_corpus(snakemake.wildcards.corpus)
folder = Path(settings["data_dir"], corpus.name)
if not corpus.is_in(folder):
    addresses = settings["addresses"]
    # DataShare has moved, and it is not known which of its hosts answers.
    mirrors = [dict.fromkeys([a.replace("//datashare.is.", "//datashare."), a]) for a in addresses]
    archives = [Archive(list(hosts)) for hosts in mirrors]
    doi = " (doi:10.7488/ds/1575)" * (corpus.name == "vcc2016")
    files = [recording.audio for recording in corpus.files]
    download(archives, files, folder, corpus.verify, f"It is {corpus.title}{doi}.")
    (folder / RECEIPT).write_text("\n".join(addresses) + "\n", encoding="utf-8")
