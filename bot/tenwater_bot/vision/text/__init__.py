"""Reading text and numbers, and what they mean."""
