"""Helpers for the tests and benchmarks. These alone may read a game's state."""
