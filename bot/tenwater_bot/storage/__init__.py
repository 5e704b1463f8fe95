"""Files: reading what a user names, and saving profiles and recordings."""
