"""The rules of WW2 Dogfight."""
