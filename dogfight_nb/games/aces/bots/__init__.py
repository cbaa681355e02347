"""The computer opponents and the coach of ACES."""
