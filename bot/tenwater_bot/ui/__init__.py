"""Listeners and pictures: the terminal view, recordings, GIFs and the HTML report."""
