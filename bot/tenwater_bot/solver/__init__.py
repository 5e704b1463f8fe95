"""Choosing clicks."""
