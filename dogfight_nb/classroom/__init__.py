"""Lessons, questions, class codes, pooling and paper."""
