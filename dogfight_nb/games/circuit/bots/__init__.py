"""The computer opponents and the coach of Dogfight Circuit."""
