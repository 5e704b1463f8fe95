"""Learning a skin from a labelled picture."""
