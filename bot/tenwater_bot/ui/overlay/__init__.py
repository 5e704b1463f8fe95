"""Drawing on top of the game: hints, and the grid that a first run asks about."""
