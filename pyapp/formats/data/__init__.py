"""This package turns records into plain data for JSON, and reads them back within limits."""
