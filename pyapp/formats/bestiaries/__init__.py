"""Keep many creatures in a form that is quick to search, and search any number of such sources at once."""
