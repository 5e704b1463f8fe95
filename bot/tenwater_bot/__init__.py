"""Plays Ten Drops by looking at the screen."""
