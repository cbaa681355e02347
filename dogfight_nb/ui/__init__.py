"""What the widgets show and how they answer clicks. Plain Python: no widget library."""
