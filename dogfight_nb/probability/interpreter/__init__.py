"""Runs a user's function one instruction at a time, to answer what has too many branches.

docs/internals/interpreter.md is the guide to this package, and exactness.md says why its answers
can be trusted.
"""
