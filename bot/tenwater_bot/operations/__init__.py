"""Solving, simulating, reading and playing: the functions that the API and the commands both call."""
