"""Pure functions of a picture: finding the grid, and reading the board, the tank and dialogs."""
