"""Reading the cells of a grid whose place is known."""
