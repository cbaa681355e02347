"""The board of the Korean air war campaign."""
