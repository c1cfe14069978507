"""The `segue` command shows this one error without a traceback."""


class ToolError(Exception):
    """The user can put this right. The message says how."""
