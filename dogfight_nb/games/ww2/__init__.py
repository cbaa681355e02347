"""WW2 Dogfight, by gameleaper."""
