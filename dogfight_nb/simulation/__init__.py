"""Many games between bots, here or on any executor."""
