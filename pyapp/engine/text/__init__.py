"""The wording of the log and of reasons, and small pieces of English."""
