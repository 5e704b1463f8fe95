"""The calibration wizard. Qt is loaded only when it is opened."""
