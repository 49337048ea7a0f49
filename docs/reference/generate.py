"""Write settings.md and library.md here, from the config, its schema and the docstrings.

Run `./run python -m docs.reference.generate` after a change to those; a test says when it is due.
"""

import inspect
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import yaml

import phonovar
from phonovar.settings import WORKFLOW, Settings, defaults, schema

NOTICE = "<!-- Written by generate.py, beside this file. -->"
KINDS = {
    "string": "text",
    "integer": "a whole number",
    "number": "a number",
    "boolean": "`true` or `false`",
    "array": "a list",
    "object": "a mapping",
    "null": "`null`",
}
BOUNDS = {
    "minimum": "from",
    "exclusiveMinimum": "above",
    "maximum": "to",
    "exclusiveMaximum": "below",
}
MAPPINGS = [("variance", "corpus"), ("identification", "corpus"), ("identification", "unknown")]


def settings_page() -> Iterator[str]:
    yield "# Settings\n\nEvery key of a config. [Config](../config.md) explains how to use them."
    comments, rules, values = dict(_comments()), schema()["properties"], defaults()
    sections = {key: value for key, value in values.items() if isinstance(value, dict) and value}
    general = {key: value for key, value in values.items() if key not in sections}
    for name, own in {"": general, **sections}.items():
        yield f"\n## {name or 'General'}\n\n| Key | Default | Meaning | Takes |\n|---|---|---|---|"
        for path, value, rule in _leaves(own, rules[name]["properties"] if name else rules):
            default = yaml.safe_dump([value], default_flow_style=True, width=999).strip()[1:-1]
            meaning = comments[".".join(filter(None, [name, path]))]
            yield f"| `{path}` | `{default}` | {_sentence(meaning)} | {_takes(rule)} |"

    yield "\n## A corpus of your own\n\n| Key | For | Meaning | Takes |\n|---|---|---|---|"
    mappings = {
        study if key == "corpus" else key: rules[study]["properties"][key]["properties"]
        for study, key in MAPPINGS
    }
    for key, rule in {k: rule for own in mappings.values() for k, rule in own.items()}.items():
        users = ", ".join(name for name, own in mappings.items() if key in own)
        yield f"| `{key}` | {users} | {_sentence(rule['description'])} | {_takes(rule)} |"


def library_page() -> Iterator[str]:
    yield "# Library\n\nThe public names, after `import phonovar as pv`."
    yield "[From a notebook](../notebook.md) shows them at work."
    for name in sorted(phonovar.__all__, key=lambda name: (name[0].isupper(), name)):
        value = getattr(phonovar, name)
        yield f"\n## {name}\n"
        if inspect.isfunction(value):
            yield f"```python\npv.{name}{_signature(value)}\n```\n"
        yield _prose(value)
        for member, own in vars(value).items() if inspect.isclass(value) else []:
            is_method = inspect.isfunction(own)
            if (
                not member.startswith("_")
                and (is_method or isinstance(own, property))
                and own.__doc__
            ):
                yield f"\n**`.{member}{_signature(own) if is_method else ''}`** {_prose(own)}"


def pages() -> dict[Path, str]:
    made = {"settings.md": settings_page(), "library.md": library_page()}
    return {
        Path(__file__).with_name(n): "\n".join([NOTICE, "", *own, ""]) for n, own in made.items()
    }


def _comments() -> Iterator[tuple[str, str]]:
    """The comment beside each key of config.yaml."""
    path: list[str] = []
    for line in (WORKFLOW / "config.yaml").read_text(encoding="utf-8").splitlines():
        if match := re.match(r"( *)(\w+):[^#]*(?:# (.*))?", line):
            path[len(match[1]) // 2 :] = [match[2]]
            yield ".".join(path), match[3]


def _leaves(values: Settings, rules: Settings) -> Iterator[tuple[str, Any, Settings]]:
    for key, value in values.items():
        if isinstance(value, dict) and value:
            for path, *rest in _leaves(value, rules[key]["properties"]):
                yield f"{key}.{path}", rest[0], rest[1]
        else:
            yield key, value, rules[key]


def _takes(rule: Settings) -> str:
    if "enum" in rule:
        return ", ".join(f"`{value}`" for value in rule["enum"])
    if "expects" in rule:
        return rule["expects"]
    bounds = "".join(f" {word} {rule[key]}" for key, word in BOUNDS.items() if key in rule)
    kinds = [rule["type"]] if isinstance(rule["type"], str) else rule["type"]
    return ", or ".join(KINDS[kind] + bounds * kind.endswith("er") for kind in kinds)


def _sentence(text: str) -> str:
    return text[0].upper() + text[1:].replace("<", "&lt;")


def _signature(function: Any) -> str:
    parameters = inspect.signature(function).parameters.values()
    plain = [p.replace(annotation=p.empty) for p in parameters if p.name != "self"]
    return str(inspect.Signature(plain))


def _prose(value: Any) -> str:
    return re.sub(r"(?m)^>>> .*(\n.+)*", r"```pycon\n\g<0>\n```", inspect.getdoc(value) or "")


if __name__ == "__main__":
    for target, text in pages().items():
        target.write_text(text, encoding="utf-8")
