"""The rulebook, the challenges and the lesson."""
