"""The parts of the game screen. Each brings its own buttons, and the commands that they send."""
