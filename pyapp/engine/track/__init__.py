"""The picture that every system draws, as data."""
