"""The settings without local paths, for the one file that people pass on."""

from typing import Any

from phonovar.corpus.patterns import fixed_folder, user_path

PATHS = {"data_dir", "speaker_table", "corpus", "voices", "exclude"}
PATHS |= {"audio", "labels", "manifest", "transcripts", "dictionary"}


def shareable(value: Any, key: str = "") -> Any:
    """A path keeps its file's name, and a pattern its parts from the first field on."""
    if isinstance(value, dict):
        # An address may hold a path, or a password.
        return {k: shareable(v, k) for k, v in value.items() if k != "downloads"}
    if isinstance(value, list):
        return [shareable(item, key) for item in value]
    if key not in PATHS or not isinstance(value, str):
        return value
    path = user_path(value)
    folder = fixed_folder(path)
    if key == "data_dir" and folder:
        return "…"
    return "…/" + path[len(folder) :].lstrip("/") if folder else path
