"""The gate that plays a command, and the features that it plays it with."""
