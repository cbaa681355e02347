"""The rules of the campaign (K1 to K18) and of its house dogfight (K20 to K28)."""
