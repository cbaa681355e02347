"""Cards, chance, distributions and games in progress. Knows no particular game."""
