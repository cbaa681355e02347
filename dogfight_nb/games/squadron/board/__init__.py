"""What a player sees and clicks."""
