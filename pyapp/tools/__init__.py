"""The `segue` command. Nothing here is shipped to the browser."""
