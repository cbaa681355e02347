"""The board of ACES."""
