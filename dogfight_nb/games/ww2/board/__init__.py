"""The board of WW2 Dogfight."""
