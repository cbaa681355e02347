"""The shell that every game is played in."""
