"""The ready lessons, which lead into the lab and into the games."""
