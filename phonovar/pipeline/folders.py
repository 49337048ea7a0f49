"""The local folders that a run's messages may name, and that its report must not."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from phonovar.corpus.patterns import fixed_folder, user_path
from phonovar.pipeline.sharing import PATHS


def local_folders(settings: dict[str, Any]) -> list[str]:
    """Those of the results, the built-in corpora, and each pattern and file in the config."""
    results, data = f"results/{settings['name']}", user_path(settings["data_dir"])
    folders = [results, *_named(settings)]
    for study in ("variance", "identification"):
        if isinstance(corpus := settings[study]["corpus"], str):
            folders += [os.path.join(data, Path(corpus).stem), f"{results}/{study}/corpus"]
    return [folder for folder in folders if folder]


def _named(settings: dict[str, Any]) -> Iterator[str]:
    for key, value in settings.items():
        if isinstance(value, dict):
            yield from _named(value)
        elif key in PATHS - {"data_dir"} and isinstance(value, str):
            yield fixed_folder(user_path(value))
