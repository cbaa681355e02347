"""Dogfight Squadron, by Mark Ainsworth."""
