"""The puzzles of the day, and endless practice."""
