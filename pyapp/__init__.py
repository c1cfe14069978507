"""Segue, an initiative tracker for game masters."""
