"""Errors, options and files: what every layer needs, and none owns."""
