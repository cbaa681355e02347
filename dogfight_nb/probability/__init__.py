"""Chance sources, distributions, exact answers and statistics. Knows no game."""
