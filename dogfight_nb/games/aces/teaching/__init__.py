"""The challenges and the lesson of ACES."""
