"""Cards, dice, aircraft and controls as SVG and HTML. Pure functions."""
