"""The built-in games, one folder each. Each declares itself in its spec module."""
