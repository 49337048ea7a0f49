"""The settings of a run or a call: the defaults, the user's changes, and the checks on both."""

import json
from collections import Counter
from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

import yaml

from phonovar.errors import InputError
from phonovar.formats.text import number, read_text
from phonovar.models.topology import STRUCTURES, ModelType

if TYPE_CHECKING:
    from jsonschema import ValidationError

_PACKAGE = Path(__file__).parent
# An installed package holds the workflow; a checkout holds the package.
WORKFLOW = _PACKAGE / "_workflow" if (_PACKAGE / "_workflow").is_dir() else _PACKAGE.parent

Settings = dict[str, Any]


def defaults() -> Settings:
    return _read("config.yaml")


def schema() -> Settings:
    return _read("workflow/config.schema.yaml")


def checked(changes: Settings, source: str, faults: Sequence[str] = ()) -> Settings:
    """The defaults with the changes, or an error that lists every fault at once."""
    from jsonschema import Draft202012Validator  # slow to load, and no job checks settings

    settings = _typed(_merged(defaults(), changes), schema())
    found = [_explain(error) for error in Draft202012Validator(schema()).iter_errors(settings)]
    found = found or [*_corpus_faults(settings), *_model_faults(settings["identification"])]
    if found or faults:
        raise InputError("\n  - ".join([f"in {source}:", *dict.fromkeys([*found, *faults])]))
    return json.loads(json.dumps(settings, sort_keys=True))


def study_settings(study: str, caller: str, /, **changes: Any) -> Settings:
    """A study's settings, from the keyword arguments of one of the library's functions."""
    # Through JSON, so that a tuple, a path or one of NumPy's values will do.
    plain = json.dumps(changes, default=lambda v: v.tolist() if hasattr(v, "tolist") else str(v))
    return checked({study: json.loads(plain)}, caller)[study]


def phone_classes(identification: Settings) -> dict[str, list[str]]:
    """The members of each class: broad classes, or phones."""
    classes = identification["classes"]
    return classes if isinstance(classes, dict) else {bpc: [bpc] for bpc in sorted(classes)}


def model_names(identification: Settings) -> list[str]:
    """Every type to train, grouped by structure."""
    names = dict.fromkeys(identification["models"] + identification["extra_models"])
    return sorted(names, key=lambda name: "".join(STRUCTURES).find(name[0]))


@cache
def _read(name: str) -> Settings:
    return yaml.safe_load(read_text(WORKFLOW / name))


def _merged(base: Any, changes: Any) -> Any:
    if not isinstance(base, dict) or not isinstance(changes, dict | None):
        return changes
    # A heading with nothing under it is None, and changes nothing.
    return base | {key: _merged(base.get(key), value) for key, value in (changes or {}).items()}


def _typed(value: Any, rules: Settings) -> Any:
    """Numbers that arrive as text, as YAML's 1e-3 and everything nested in --config do."""
    if isinstance(value, dict):
        return {k: _typed(v, rules.get("properties", {}).get(k, {})) for k, v in value.items()}
    types = rules.get("type", [])
    if "null" in types and value in ("null", "None"):
        return None
    if isinstance(value, str | float) and ("number" in types or "integer" in types):
        # "16,000" and "0,01" cannot both be right, so a comma is refused.
        parsed = None if "," in str(value) else number(str(value))
        if parsed is not None:
            return parsed if "number" in types or parsed % 1 else int(parsed)
        return str(value)
    return float(value) if "number" in types and type(value) is int else value


def _explain(error: "ValidationError") -> str:
    key = ".".join(part for part in error.absolute_path if isinstance(part, str))
    rules, value = error.schema, error.instance
    if error.validator == "additionalProperties":
        known = rules["properties"]
        return "; ".join(_unknown(key, str(name), known) for name in value if name not in known)
    if error.validator == "type" and error.validator_value in ("string", ["string", "null"]):
        if isinstance(value, dict):
            return f"{key}: a value that starts with a brace is not read as text; put it in quotes"
        if not isinstance(value, list):
            return f"{key}: a name was read as {value!r}, not as text; put it in quotes"
    if value is None and key.endswith(".corpus"):
        return (
            f"{key} is empty; if the config has a QUESTION there, remove the # before your answer"
        )
    if "expects" in rules:
        return f"{key}: expected {rules['expects']}, not {value!r}"
    return f"{key}: {error.message}"


def _unknown(section: str, name: str, known: Settings) -> str:
    advice = f"the keys here are {', '.join(known)}"
    if below := [key for key, rules in known.items() if name in rules.get("properties", {})]:
        advice = f"indent it under {' or '.join(below)}"
    elif close := get_close_matches(name, list(known), 1):
        advice = f"did you mean {close[0]}?"
    return f"unknown key {section + '.' if section else ''}{name}; {advice}"


def _corpus_faults(settings: Settings) -> Iterator[str]:
    mappings = {
        "variance.corpus": settings["variance"]["corpus"],
        "identification.corpus": settings["identification"]["corpus"],
        "identification.unknown": settings["identification"]["unknown"],
    }
    for key, mapping in mappings.items():
        if not isinstance(mapping, dict):
            continue
        sources = len(mapping.keys() & {"labels", "transcripts"})
        if ("audio" in mapping) == ("manifest" in mapping):
            yield f"{key}: give either audio or manifest"
        elif "manifest" in mapping and sources:
            yield f"{key}: a manifest takes no labels or transcripts pattern"
        elif sources > 1:
            yield f"{key}: give either labels or transcripts"
        if "split" in mapping and mapping.keys() & {"labels", "spans"}:
            yield f"{key}: split finds the takes itself, so give either it or labels and spans"
        if "dictionary" in mapping and not mapping.keys() & {"transcripts", "manifest"}:
            yield f"{key}: a dictionary is only for transcripts"
        if "transcripts" in mapping and mapping.get("phone_set", "arpabet") != "arpabet":
            yield f"{key}: the aligner writes ARPAbet, so leave out phone_set"
    unknown, voices = mappings["identification.unknown"], settings["identification"]["voices"]
    if unknown and not voices and mappings["identification.corpus"] == "demo":
        yield (
            "identification.unknown: the enrolled speakers are missing; "
            "set identification.corpus or identification.voices"
        )
    if voices and not unknown:
        yield "identification.voices: there is nothing to compare; set identification.unknown"


def _model_faults(identification: Settings) -> Iterator[str]:
    if not (names := model_names(identification)):
        yield "identification.models: the list is empty"
    members = Counter(m.casefold() for own in phone_classes(identification).values() for m in own)
    for member in (member for member, count in members.items() if count > 1):
        yield f"identification.classes: {member} is in two classes"
    for name in names:
        try:
            ModelType.parse(name)
        except InputError as error:
            yield str(error)
