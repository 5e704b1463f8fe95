"""What a game looks like: finding its grid, learning its drops, and keeping that in a profile."""
