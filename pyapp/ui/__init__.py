"""The application without a browser: a session of commands, and the desk that the page shows."""
