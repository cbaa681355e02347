"""The rules of Dogfight Circuit."""
