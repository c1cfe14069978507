"""How what an earlier version of the format saved is brought up to today's."""
