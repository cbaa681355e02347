"""Questions that a teacher builds by pointing.

A built question is data, a `Model`. It has no engine of its own: `python.py` writes it out as one
plain function, and that function is what runs, like any other experiment.
"""
