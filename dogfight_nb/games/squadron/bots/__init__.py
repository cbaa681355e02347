"""The computer opponents, and the coach that gives hints and judges a game."""
