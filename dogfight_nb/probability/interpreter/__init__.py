"""Runs a teacher's function one instruction at a time, to answer what has too many branches.

It saves work in two ways. Paths that come to the same state are followed once (`snapshots`), and a
die is not rolled until its value decides something (`pending`). Whatever it does not know for
certain to be safe, it turns down, and the question goes back to plain enumeration.
"""
