"""From pixels to a board, a tank and a scene."""
