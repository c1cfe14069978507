"""A guided fight teaches a system. It is an ordinary fight, which the page compares with a script."""
