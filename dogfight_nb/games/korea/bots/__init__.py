"""The computer opponents, and the hints that come from them."""
