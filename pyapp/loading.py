"""Any part of the page can say here that it has to be downloaded first."""


class Loading(Exception):
    """The request needs a file that is on its way. The page changes nothing, and tries again when it has come."""


class DownloadFailed(Exception):
    """The file did not come. This is no `Refusal`, which a reader of saves would take to mean that one is damaged."""

    def __init__(self, path: str) -> None:
        super().__init__(f"Could not download {path}. Check the connection, then try again or reload the page.")
