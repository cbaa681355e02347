"""The rules, S1 to S27, and the chances that follow from them."""
