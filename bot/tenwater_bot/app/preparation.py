"""Getting the solver and the OCR ready while the app's page is already in use."""

import contextlib
import threading

from tenwater_bot.operations.compiling import compiling_in_background
from tenwater_bot.vision.text.ocr import load_models


class Preparation:
    """How far the solver is from ready. Until `start`, there is nothing to wait for."""

    def __init__(self) -> None:
        self.is_ready = threading.Event()
        self.is_ready.set()
        self._compiled_share: float | None = None

    @property
    def progress(self) -> float | None:
        """Return the share of the solver that is compiled, or None if it is not being compiled."""
        return None if self.is_ready.is_set() else self._compiled_share

    def start(self, stack: contextlib.ExitStack) -> None:
        """Begin, in the background. Closing the stack ends the compiling."""
        self.is_ready.clear()
        finish_compiling = stack.enter_context(compiling_in_background(self._advance))

        def work() -> None:
            with contextlib.suppress(Exception):  # the request that needs it will meet the same error, and report it
                try:
                    finish_compiling()
                finally:
                    self.is_ready.set()
                load_models()

        threading.Thread(target=work, name="preparing", daemon=True).start()

    def _advance(self, share: float) -> None:
        self._compiled_share = share
