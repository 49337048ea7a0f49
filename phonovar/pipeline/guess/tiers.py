"""What a tier marks, from its intervals in a few files."""

from collections import Counter
from itertools import pairwise
from statistics import mean, median

from phonovar.corpus.phones import UNKNOWN, PhoneSet, is_pause
from phonovar.formats.textgrid import Interval

PHONES, WORD_LIST, TAKES = "phones", "word list", "takes of a word"
PHONE_SETS = ("arpabet", "timit", "ipa", "sampa")
PHONE_SECONDS, WORD_SECONDS, PAUSE_SECONDS = 0.2, 2, 0.1
MOST_UNKNOWN = 0.1
FEWEST_TAKES = 3

Files = list[list[Interval]]


def phone_set(files: Files) -> str | None:
    """The first of the sets that know the most labels, if that is nearly all."""
    files = _spoken(files)
    if not files or _usual_seconds(files) > PHONE_SECONDS or _set_apart(files):
        return None
    labels = [interval.label.strip() for own in files for interval in own]
    sets = {name: PhoneSet(name) for name in PHONE_SETS}
    unknown = {n: sum(s.classify(label)[0] == UNKNOWN for label in labels) for n, s in sets.items()}
    best = min(PHONE_SETS, key=unknown.__getitem__)
    return best if unknown[best] <= MOST_UNKNOWN * len(labels) else None


def word_kind(files: Files) -> str | None:
    """WORD_LIST or TAKES; None for the words of running speech, or for notes."""
    files = _spoken(files)
    if not files or _usual_seconds(files) > WORD_SECONDS:
        return None
    counts = [Counter(interval.label for interval in own) for own in files]
    if median(map(len, counts)) == 1:
        return TAKES if median(map(len, files)) >= FEWEST_TAKES else None
    repeated = median(times for own in counts for times in own.values()) >= FEWEST_TAKES
    return WORD_LIST if repeated or _set_apart(files) else None


def _spoken(files: Files) -> Files:
    spoken = ([i for i in own if not is_pause(i.label.strip())] for own in files)
    return [own for own in spoken if own]


def _usual_seconds(files: Files) -> float:
    return median(end - start for own in files for start, end, _ in own)


def _set_apart(files: Files) -> bool:
    """Whether most intervals have a gap after them."""
    gaps = [b.start - a.end >= PAUSE_SECONDS for own in files for a, b in pairwise(own)]
    return not gaps or mean(gaps) > 0.7
