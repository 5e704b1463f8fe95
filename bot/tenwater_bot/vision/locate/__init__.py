"""Finding a grid in a picture."""
