"""Dogfight Circuit: hidden cards, played at once."""
