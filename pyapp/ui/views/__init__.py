"""Views are pure functions from their arguments to HTML. htpy escapes everything, so users' text stays text."""
