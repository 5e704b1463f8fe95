"""Finding the grid and the drop sizes of an unknown game."""
