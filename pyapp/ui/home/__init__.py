"""This package gathers what the first screen and its dialogs show. It is imported on first use."""
