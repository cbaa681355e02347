"""The Korean air war campaign: a roster, a mission generator and a house dogfight."""
