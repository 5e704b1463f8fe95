"""Who may use the app. It can move the mouse, so every request must show that it comes from the app's own page.

The page is at /?token=TOKEN, and all else is under /TOKEN/. A cookie would go to every other server on this computer.
"""

import secrets

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse, RedirectResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from tenwater_bot.translation import sentences, tr

HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


class Access:
    """Passes on only the requests that have the token, and the server's own host and origin."""

    def __init__(self, app: ASGIApp, host: str) -> None:
        self._app, self._host = app, host
        self.token = secrets.token_urlsafe(24)
        self._ticket = ""

    def new_ticket(self) -> str:
        """Return a word that gets the token once. A browser's command line, which others can read, gets only this."""
        self._ticket = secrets.token_urlsafe(24)
        return self._ticket

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = HTTPConnection(scope)

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(HEADERS)
            await send(message)

        first, _, rest = scope["path"].removeprefix("/").partition("/")
        refusal, answer = self._why_foreign(request), self._app
        if not refusal and scope["type"] == "http" and _is_same(request.query_params.get("ticket", ""), self._ticket):
            answer, self._ticket = RedirectResponse(f"/?token={self.token}"), ""
        elif refusal or not _is_same(first or request.query_params.get("token", ""), self.token):
            problem = refusal or tr("This address is refused: it lacks the right token")
            text = sentences(
                problem, tr("Open the address that `tenwater-bot app` has printed; it is new at each start.")
            )
            answer = PlainTextResponse(text, 403) if scope["type"] == "http" else WebSocketClose()
        await answer({**scope, "path": f"/{rest}" if first else "/", "token": self.token}, receive, send_with_headers)

    def _why_foreign(self, request: HTTPConnection) -> str:
        own = f"http://{self._host}"
        if request.headers.get("host") != self._host:
            return tr("This address is refused: the app answers only as {host}", host=self._host)
        return (
            tr("This address is refused: it comes from another site")
            if request.headers.get("origin", own) != own
            else ""
        )


def _is_same(given: str, secret: str) -> bool:
    return bool(secret) and secrets.compare_digest(given.encode(errors="replace"), secret.encode())
