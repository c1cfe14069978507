"""Measures the built site in Chromium against its baselines. Run `python -m bench`."""
