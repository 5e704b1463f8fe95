"""Holding signals back, so that the bot never ends with the button down."""

import contextlib
import signal
import threading
from collections.abc import Iterator

STOP_SIGNALS = ("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT", "SIGTSTP", "SIGBREAK")


@contextlib.contextmanager
def signals_deferred() -> Iterator[None]:
    """Hold back the signals that end or suspend the process, and deliver them on leaving."""
    on_main_thread = threading.current_thread() is threading.main_thread()  # no other may set handlers
    numbers = [getattr(signal, name) for name in STOP_SIGNALS if on_main_thread and hasattr(signal, name)]
    numbers = [number for number in numbers if signal.getsignal(number) is not None]  # None cannot be put back
    received: list[int] = []
    handlers = {number: signal.signal(number, lambda number, _: received.append(number)) for number in numbers}
    try:
        yield
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)
        for number in dict.fromkeys(received):
            signal.raise_signal(number)
