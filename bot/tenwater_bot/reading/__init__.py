"""Reading one still picture. Play and calibration both build on it."""
