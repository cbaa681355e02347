"""The challenges and the lesson of WW2 Dogfight."""
