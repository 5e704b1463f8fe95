"""Choosing clicks: the original heuristic, baselines and the compiled search."""
