"""Experiments, statistics and the classroom."""

from .catalogue import experiment

__all__ = ["experiment"]
