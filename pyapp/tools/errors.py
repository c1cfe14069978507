"""The one error that the `segue` command shows without a traceback."""


class ToolError(Exception):
    """Something that the user can put right. The message says how."""
