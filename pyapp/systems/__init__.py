"""The initiative systems. None imports another: they share `turns`, `clock` and `features`."""
