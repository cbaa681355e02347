"""Luck or skill? Looking back on a finished game."""
