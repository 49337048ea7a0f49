"""LibriSpeech's sentences, with phones from phonovar's aligner."""

from collections.abc import Iterator
from pathlib import Path

from phonovar.corpus.align import Aligner
from phonovar.formats.audio import read_audio
from phonovar.formats.labels import write_labels
from phonovar.formats.text import read_text


def aligned_sentences(folder: Path, cache: Path) -> Iterator[tuple[Path, Path]]:
    """The audio and the label file of each sentence that fits its transcript."""
    aligner = Aligner()
    for table in sorted(folder.rglob("*.trans.txt")):
        for line in read_text(table).splitlines():
            name, *words = line.lower().split()
            audio, labels = table.with_name(f"{name}.flac"), cache / f"{name}.lab"
            if not labels.exists() and all(map(aligner.guess, words)):
                tiers = aligner.align(read_audio(audio), words)
                write_labels(labels, tiers["phones"] if tiers else [])
            if labels.exists() and labels.stat().st_size:
                yield audio, labels
