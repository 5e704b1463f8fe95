"""Turning each frame into an observation."""
