"""Plans for the board that is ready, and for boards given offline."""
