"""The one exception that is the user's to fix."""


class InputError(Exception):
    """A fault in the user's config or files. The message names the file and the cause."""
