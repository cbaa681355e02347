"""The rules of ACES."""
