"""Recognising menus, notices and alerts, and their buttons."""
