"""Path patterns such as `rec/{speaker}/{sentence}.wav`."""

import os
import re
from collections.abc import Iterable, Sequence

from phonovar import limits
from phonovar.corpus.recordings import Listing
from phonovar.errors import InputError
from phonovar.formats.text import composed

FIELD = re.compile(r"\{([^\W\d]\w*)\}|\*")
AUDIO = re.compile(r"\.(wav|flac|mp3|ogg|opus|sph|aiff?|au|m4a|webm)$", re.IGNORECASE)

Fields = dict[str, str]


def user_path(text: str) -> str:
    """A path as typed on any system."""
    return os.path.normpath(os.path.expanduser(text.replace("\\", "/")))


def fixed_folder(path: str) -> str:
    """The folders before the first field, or nothing if there are none."""
    return os.path.dirname(FIELD.split(path)[0])


class Pattern:
    """A field, or `*`, matches anything within one part of a path."""

    def __init__(self, text: str) -> None:
        self.text = user_path(text)
        if "**" in text or re.search("[{}]", FIELD.sub("", text)):
            raise InputError(f"pattern {text}: a field is one word in braces, or a single *")
        self.fields = [name for name in dict.fromkeys(FIELD.findall(text)) if name]
        # The folder that holds all that can match.
        self.root = fixed_folder(self.text) or "."

    def require(self, names: Sequence[str]) -> None:
        if missing := [f"{{{name}}}" for name in names if name not in self.fields]:
            raise InputError(f"pattern {self.text}: it needs {' and '.join(missing)}")

    def find(self, listing: Listing) -> dict[str, Fields]:
        """The fields of each matching file. What does not parse is added to the findings."""
        longest, shortest = _regex(self.text, "+"), _regex(self.text, "+?")
        found = {}
        for path in self._candidates():
            name = composed(path)
            first, second = longest.fullmatch(name), shortest.fullmatch(name)
            if not first or not second:
                if AUDIO.search(path) and AUDIO.search(self.text):
                    listing.leave_out("audio that does not match the pattern", path)
            elif first.groupdict() != second.groupdict():
                listing.problem(
                    f"{path}: the name parses in two ways, as {describe(first.groupdict())} and "
                    f"as {describe(second.groupdict())}; rename it or use a manifest",
                    path,
                )
            else:
                found[path] = first.groupdict()
        if not found and not listing.problems:
            raise InputError(f"pattern {self.text}: no file matches it (from {os.getcwd()})")
        return found

    def _candidates(self) -> list[str]:
        """Every file in the folders that match."""
        *folders, _ = self.text.split("/")
        paths = [""]
        for part in folders:
            if FIELD.search(part):
                regex = _regex(part, "+")
                inside = _entries(paths, folders=True)
                paths = [f"{p}/" for p in inside if regex.fullmatch(composed(os.path.basename(p)))]
            else:
                paths = [f"{path}{part}/" for path in paths]
        return _entries(paths, folders=False)


def describe(fields: Fields) -> str:
    return ", ".join(f"{name}={value}" for name, value in fields.items())


def pair(audio: Pattern, files: dict[str, Fields], other: Pattern, listing: Listing) -> Fields:
    """The file of the `other` pattern for each audio file, by the fields that the two share."""
    shared = [name for name in audio.fields if name in other.fields]
    partners: dict[tuple[str, ...], list[str]] = {}
    for path, fields in other.find(listing).items():
        partners.setdefault(tuple(fields[name] for name in shared), []).append(path)
    paired, used = {}, set()
    for path, fields in files.items():
        used.add(key := tuple(fields[name] for name in shared))
        match partners.get(key, []):
            case []:
                listing.leave_out("audio with no file of labels or text", path)
            case [partner]:
                paired[path] = partner
            case [first, second, *_]:
                listing.problem(f"{path}: both {first} and {second} could belong to it", path)
    for key in sorted(partners.keys() - used):
        listing.leave_out("labels or text with no audio", partners[key][0])
    return paired


def _regex(text: str, repeat: str) -> re.Pattern[str]:
    text = composed(text)
    suffix = re.search(r"\.\w+$", text)
    pieces = FIELD.split(text[: suffix.start()] if suffix else text)
    regex, seen = re.escape(pieces[0]), set()
    for name, literal in zip(pieces[1::2], pieces[2::2], strict=True):
        if not name:
            regex += "[^/]*" + repeat[1:]
        else:
            regex += f"(?P={name})" if name in seen else f"(?P<{name}>[^/]{repeat})"
        regex += re.escape(literal)
        seen.add(name)
    return re.compile(regex + (f"(?i:{re.escape(suffix[0])})" if suffix else ""))


def _entries(parents: Iterable[str], folders: bool) -> list[str]:
    paths: list[str] = []
    for parent in parents:
        try:
            with os.scandir(parent or ".") as entries:
                paths += [
                    parent + entry.name
                    for entry in entries
                    if entry.is_dir() == folders and not entry.name.startswith((".", "__MACOSX"))
                ]
        except (FileNotFoundError, NotADirectoryError):
            continue
        except OSError as error:
            raise InputError(f"{parent}: {error.strerror}") from error
        # A recording often has several other files beside it.
        if len(paths) > 10 * limits.RECORDINGS:
            raise InputError(f"{parent}: past the limit of {limits.RECORDINGS:,} recordings")
    return sorted(paths)
