"""The challenges and the lesson of Dogfight Circuit."""
