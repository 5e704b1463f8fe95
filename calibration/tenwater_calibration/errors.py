"""The root of the errors that users see, in the lowest layer so that both packages share it."""


class TenwaterError(Exception):
    """Something the user can mend. Shown without a traceback."""


class CalibrationError(TenwaterError):
    """A profile, a picture or a file that cannot be used."""
