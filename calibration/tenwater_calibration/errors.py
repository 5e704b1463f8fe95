class CalibrationError(Exception):
    """Something the user can mend: a profile, a picture or a place to save. Shown without a traceback."""
