"""The question builder on screen: a sentence to edit, with its exact answer beside it."""
