"""Pure functions from state to HTML. htpy escapes everything, so users' text stays text."""
