"""A game in progress: its rules, seats, log and saved file. Knows no particular game."""
