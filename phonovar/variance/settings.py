"""What the study's settings come to for one corpus."""

from collections.abc import Mapping, Sequence

from phonovar.corpus.recordings import Recording
from phonovar.errors import InputError
from phonovar.names import some
from phonovar.settings import Settings

MOST_LEVELS = 50


def token_settings(
    settings: Settings, mapping: Settings, rate: int, folder: str | None = None
) -> Settings:
    """All that tokens depend on. `folder` is for the cuts' TextGrids.

    It and `vocalic` are None where the corpus gives the cut.
    """
    given = mapping.get("spans") == "vocalic"
    return {key: settings[key] for key in ("order", "sessions", "min_length", "max_tokens")} | {
        "rate": rate,
        # Sessions that are compared are kept apart, whatever the paper's cells do.
        "consistency": "separate" if settings["contrast"] == "session" else settings["sessions"],
        "split": mapping.get("split"),
        "vocalic": None if given else settings["vocalic"],
        "folder": None if given else folder,
    }


def contrast_column(settings: Settings) -> list[str]:
    """The column of the speaker table that the config asks to compare by, if any."""
    return [] if settings["contrast"] in (None, "session") else [settings["contrast"]]


def chosen_contrast(
    settings: Settings, recordings: Sequence[Recording], table: Mapping[str, Mapping[str, str]]
) -> tuple[str | None, dict[str, str]]:
    """The contrast, and each speaker's group if it is a column of the speaker table."""
    columns = list(next(iter(table.values()), {}))
    contrast = settings["contrast"] or ("group" if "group" in columns else None)
    if contrast == "session":
        if not all(recording.session for recording in recordings):
            raise InputError(
                "variance.contrast is session, but not every token has a session; "
                "put {session} in the pattern, or a session column in the manifest"
            )
        groups, levels = {}, {recording.session for recording in recordings}
    elif contrast is None:
        return None, {}
    else:
        column = next((name for name in columns if name.casefold() == contrast.casefold()), None)
        if column is None:
            raise InputError(
                f"variance.contrast: the speaker table has no column {contrast}"
                if table
                else f"variance.contrast: {contrast} is not session, and there is no speaker_table"
            )
        groups = {speaker: row[column] for speaker, row in table.items()}
        levels = set(groups.values())
    if len(levels) > MOST_LEVELS:
        if not settings["contrast"]:  # nobody asked for it
            return None, {}
        raise InputError(
            f"variance.contrast: {contrast} has {len(levels)} values ({some(sorted(levels))}), "
            f"past the limit of {MOST_LEVELS} that can be compared in pairs"
        )
    return contrast, groups
