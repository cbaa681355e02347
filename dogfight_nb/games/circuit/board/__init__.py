"""The board of Dogfight Circuit."""
