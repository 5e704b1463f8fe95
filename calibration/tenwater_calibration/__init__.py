"""What a game looks like: finding the grid, learning its drops, and the profile that keeps them."""
