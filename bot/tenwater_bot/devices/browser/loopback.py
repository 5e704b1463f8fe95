"""A web server that only this computer can reach."""

import os
import socketserver
import threading
from typing import Any, Self


class LoopbackServer(socketserver.ThreadingTCPServer):
    """Serves in the background while it is entered. Port 0 takes a free one."""

    daemon_threads = True
    allow_reuse_address = os.name == "posix"  # on Windows it would let two servers share a port
    request_queue_size = 64  # a browser opens several connections at once

    def __init__(self, port: int, handler: Any) -> None:
        super().__init__(("127.0.0.1", port), handler)
        self.host = f"127.0.0.1:{self.server_address[1]}"

    def __enter__(self) -> Self:
        threading.Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self.shutdown()
        self.server_close()

    def handle_error(self, request: Any, client_address: Any) -> None:
        """Ignore a failed request: a browser that hangs up is no error."""
