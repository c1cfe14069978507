"""Plain data: records as JSON, read within limits."""
