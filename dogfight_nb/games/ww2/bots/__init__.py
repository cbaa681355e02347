"""The computer opponents and the coach of WW2 Dogfight."""
