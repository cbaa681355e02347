"""The parts that a game is made of, their defaults, and the registry of games.

Authors reach them through `dogfight_nb.kit`, which lists the public names.
"""
