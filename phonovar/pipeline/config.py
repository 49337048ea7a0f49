"""The user's config files, and where Snakemake can run."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

import yaml

from phonovar.errors import InputError
from phonovar.formats.text import read_text
from phonovar.settings import Settings, checked


def resolve(changes: Settings, files: Sequence[Path] = ()) -> Settings:
    """The defaults with the user's changes, which came from `files`. Lists every fault at once."""
    repeated = [fault for path in files for fault in _repeated_keys(path)]
    name = changes.get("name")
    if name in (None, "null", "None"):
        name = Path(files[-1]).stem if files else "demo"
    return checked(changes | {"name": name}, ", ".join(map(str, files)) or "the config", repeated)


def is_runnable(python: str) -> bool:
    """Snakemake puts Python's path into a script's command without quotes."""
    return not re.search(r"[^\w@%+=:,./-]", python)


def parse(path: Path, text: str) -> yaml.Node | None:
    """A config's tree. Snakemake's own message on bad YAML names neither file nor line."""
    try:
        # Snakemake also takes JSON, in which tabs are allowed.
        return yaml.compose(
            text.expandtabs() if text.lstrip()[:1] == "{" else text, yaml.SafeLoader
        )
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        place = f"{path}, line {mark.line + 1}" if mark else path
        raise InputError(
            f"{place}: {getattr(error, 'problem', error)}. Indent with spaces, and put patterns "
            "in quotes: single ones if they hold a backslash"
        ) from None


def _repeated_keys(path: Path) -> Iterator[str]:
    """YAML silently keeps only the last of two like keys."""
    nodes = [parse(path, read_text(path))]
    for node in nodes:
        if isinstance(node, yaml.MappingNode):
            keys = [key.value for key, _ in node.value]
            for i, (key, value) in enumerate(node.value):
                nodes.append(value)
                if key.value in keys[:i]:
                    yield f"line {key.start_mark.line + 1}: {key.value} is given twice"
