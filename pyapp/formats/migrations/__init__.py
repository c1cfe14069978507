"""This package brings what an earlier version of the format saved up to today's."""
