"""A clock that counts up through segments, from Quest of Destiny."""
