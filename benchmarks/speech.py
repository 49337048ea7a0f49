"""The public corpora, made ready before any clock starts."""

from collections import defaultdict
from pathlib import Path

from phonovar.corpus.corpus import read_corpus
from phonovar.corpus.manifests import read_manifest
from phonovar.corpus.recordings import PROBLEM, Finding
from phonovar.errors import InputError
from phonovar.features.lpc import lpc_cepstra
from phonovar.formats.audio import read_audio
from phonovar.identification.study import Study
from phonovar.segments import Segments
from phonovar.settings import study_settings


def vcc2016(data: Path, per_set: int, classes: list[str] | None) -> Study:
    if not (data / "vcc2016").is_dir():
        raise InputError(f"{data} has no folder vcc2016; run examples/public-speech.yaml first")
    chosen = {"sentences_per_set": per_set} | ({"classes": classes} if classes else {})
    corpus = read_corpus("vcc2016", data_dir=data)
    return Study.of(corpus, study_settings("identification", "the benchmark", **chosen))


def cells(manifest: Path) -> list[Segments]:
    """The tokens of each speaker and word, cut as the manifest says, at their own rate."""
    mapping = {"manifest": str(manifest), "spans": "vocalic"}
    listing, tokens = read_manifest(mapping, ["audio", "speaker", "word"]), defaultdict(list)
    _refuse(listing.findings)
    for token in listing.recordings:
        audio = read_audio(token.audio, channel=token.channel)
        rate = audio.source_rate
        span = slice(round((token.start or 0) * rate), round((token.end or audio.seconds) * rate))
        tokens[token.speaker, token.text].append(lpc_cepstra(audio.samples[span], rate))
    return [Segments.of(cell) for cell in tokens.values()]


def _refuse(findings: list[Finding]) -> None:
    if problems := [finding.what for finding in findings if finding.level == PROBLEM]:
        raise InputError("\n".join(problems[:10]))
