"""Any part of the page can say here that it has to be downloaded first."""


class Loading(Exception):
    """The request needs a file that is on its way. The page changes nothing, and tries again when it has come."""
