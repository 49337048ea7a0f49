"""A corpus: one table of recordings, however it was described."""

from collections import defaultdict
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from phonovar.corpus import adapters, selection
from phonovar.corpus.patterns import user_path
from phonovar.corpus.public import PublicCorpus, is_filled
from phonovar.corpus.recordings import Listing, Recording
from phonovar.errors import InputError
from phonovar.settings import Settings, study_settings

if TYPE_CHECKING:
    import pandas as pd

UNITS = {"variance": "repeated words", "identification": "sentences", "unknown": "recordings"}


@dataclass(frozen=True, repr=False)
class Corpus:
    """What `read_corpus` gives. No audio has been decoded yet."""

    study: str  # variance, identification or unknown
    source: str  # a public corpus's name, a pattern or a manifest
    mapping: Settings  # how to read it; empty for a built-in corpus
    listing: Listing

    @classmethod
    def of(cls, study: str, mapping: Settings) -> "Corpus":
        source = mapping.get("audio") or mapping["manifest"]
        return cls(study, source, mapping, adapters.LISTERS[study](mapping))

    @classmethod
    def public(cls, public: PublicCorpus, folder: Path) -> "Corpus":
        return cls(public.study, public.name, {}, public.listing(folder))

    @property
    def recordings(self) -> "pd.DataFrame":
        """A row for each token or sentence, in the columns of a manifest."""
        import pandas as pd  # the workflow plans without it

        table = pd.DataFrame(self.listing.recordings, columns=Recording._fields)
        table = table.rename(columns={"text": "word" if self.study == "variance" else "sentence"})
        return table.loc[:, (table.notna() & table.ne("")).any()]

    @property
    def findings(self) -> "pd.DataFrame":
        """What is wrong with the files' names, and what they leave out."""
        import pandas as pd

        return pd.DataFrame(self.listing.findings, columns=["level", "what", "where", "times"])

    @property
    def speakers(self) -> dict[str, list[Recording]]:
        speakers = defaultdict(list)
        for recording in self.listing.recordings:
            speakers[recording.speaker].append(recording)
        return dict(speakers)

    @property
    def phone_set(self) -> str:
        return self.mapping.get("phone_set", "arpabet")

    @property
    def rate(self) -> int:
        """The analysis rate, once a study has made its selection."""
        return self.listing.rate or 0

    def select(self, study: str, settings: Settings) -> "Corpus":
        """The recordings that a study's settings choose, in order, at the study's rate."""
        if study != self.study:
            raise InputError(
                f"{self.source} was read as {UNITS[self.study]}, and this needs {UNITS[study]}; "
                f'if it holds those, give read_corpus study="{study}"'
            )
        listing = Listing(list(self.listing.recordings), list(self.listing.findings))
        selection.SELECTORS[study](listing, settings)
        listing.rate = min(settings["rate"], self.listing.rate or selection.common_rate(listing))
        return replace(self, listing=listing)

    def __repr__(self) -> str:
        counts = f"{len(self.listing.recordings):,} recordings of {len(self.speakers):,} speakers"
        return f"<Corpus {self.source}: {counts}>"


def read_corpus(
    name: str | Path | None = None,
    /,
    *,
    study: str | None = None,
    data_dir: str | Path = "resources",
    **mapping: Any,
) -> Corpus:
    """List a corpus, from the keys that describe one in a config, or a public corpus by name.

    A corpus of repeated words is told from one of sentences by its fields or columns, unless
    `study` is "variance" or "identification". A public corpus is downloaded into `data_dir`
    if it is not there.

    >>> corpus = read_corpus(audio="words/{speaker}/{word}_{take}.wav")
    >>> list(corpus.recordings.columns)
    ['audio', 'speaker', 'word', 'take']
    """
    if (name is None) == (not mapping):
        raise InputError("read_corpus: give either a public corpus's name, or audio= or manifest=")
    if name is not None:
        public = PublicCorpus.load(str(name))
        folder = Path(user_path(str(data_dir)), public.name)
        if not is_filled(folder):
            public.fetch(folder)
        return Corpus.public(public, folder)
    if study not in (None, "variance", "identification"):
        raise InputError(f"read_corpus: study is variance or identification, not {study!r}")
    mapping = {key: str(v) if isinstance(v, Path) else v for key, v in mapping.items()}
    study = study or adapters.likely_study(mapping)
    corpus = Corpus.of(study, study_settings(study, "read_corpus", corpus=mapping)["corpus"])
    if not corpus.listing.recordings:
        reasons = corpus.listing.reasons[:20]
        raise InputError("\n".join([f"{corpus.source}: no usable recording", *reasons]))
    return corpus


def require_corpus(corpus: object, caller: str) -> Corpus:
    if not isinstance(corpus, Corpus):
        raise InputError(f"{caller}: expected a corpus from read_corpus, not {corpus!r}")
    return corpus
