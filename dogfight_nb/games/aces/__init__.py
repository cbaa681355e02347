"""ACES: dice on an open board."""
