"""The public corpora, made ready before any clock starts."""

from collections import defaultdict
from pathlib import Path

from benchmarks.workflow import REPOSITORY
from phonovar.corpus.manifests import read_manifest
from phonovar.corpus.public import label_path, public_corpus, shipped_labels
from phonovar.corpus.recordings import PROBLEM, Finding, Recording
from phonovar.corpus.sets import set_rows, split_sentences
from phonovar.errors import InputError
from phonovar.features.lpc import lpc_cepstra
from phonovar.features.mel import mel_cepstra
from phonovar.features.sentences import analyse_sentences
from phonovar.formats.audio import read_audio
from phonovar.formats.labels import write_labels
from phonovar.identification.gather import gather
from phonovar.identification.trials import Trials
from phonovar.segments import Segments

RATE = public_corpus("vcc2016").rate
LABELS = REPOSITORY / "workflow" / "resources" / "vcc2016-phones.csv.gz"


def used_sentences(data: Path, per_set: int) -> list[Recording]:
    """The recordings of VCC2016 that fall in the four sets."""
    if not (data / "vcc2016").is_dir():
        raise InputError(f"{data} has no folder vcc2016; run examples/public-speech.yaml first")
    recordings = public_corpus("vcc2016").listing(data / "vcc2016").recordings
    used = set(sorted({recording.text for recording in recordings})[: 4 * per_set])
    return [recording for recording in recordings if recording.text in used]


def phone_classes(recordings: list[Recording], folder: Path) -> dict[str, tuple[Segments, Trials]]:
    """Each class's segments from all speakers. The label files go to `folder`."""
    labels = {(speaker, sentence): phones for speaker, sentence, phones in shipped_labels(LABELS)}
    by_speaker = defaultdict(list)
    for recording in recordings:
        path = label_path(folder, recording.speaker, recording.text)
        write_labels(path, labels[recording.speaker, recording.text])
        by_speaker[recording.speaker].append(recording._replace(labels=path))
    settings = {"rate": RATE, "phone_set": "arpabet", "phones": {}, "time_unit": None}
    speech = {k: analyse_sentences(own, settings, mel_cepstra) for k, own in by_speaker.items()}
    files = [file for own in speech.values() for file in own.reading.files]
    split = split_sentences(files, "all")
    _refuse([f for own in speech.values() for f in own.reading.findings] + split.findings)
    sets = set_rows(files, split)
    return {
        bpc: gather({k: (s.segments[bpc], s.phones[bpc]) for k, s in speech.items()}, sets)
        for bpc in next(iter(speech.values())).segments
    }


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
