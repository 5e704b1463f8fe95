"""Using the app's pages, and asking its server with no page."""

import base64
import http.client
from urllib.parse import parse_qs, urlsplit

from tenwater_bot.game.board import CLASSIC, Board, Cell

SEND_FILE = """([kind, name, content]) => {
  const data = new DataTransfer();
  data.items.add(new File([Uint8Array.from(atob(content), letter => letter.charCodeAt(0))], name));
  const event = new Event(kind, { bubbles: true, cancelable: true });
  Object.assign(event, { clipboardData: data, dataTransfer: data });
  window.sentAt = performance.now();
  document.body.dispatchEvent(event);
}"""


def send_file(page, content, kind="paste", name="image.png"):
    """Paste a file, or drop it."""
    page.evaluate(SEND_FILE, [kind, name, base64.b64encode(content).decode()])


def shown_board(page, within="#table"):
    return Board.of(page.locator(f"{within} .cell").evaluate_all("all => all.map(it => Number(it.dataset.size))"))


def cell(page, place):
    return page.locator("#table .cell").nth(CLASSIC.position(place))


def shown_plan(page):
    page.wait_for_selector("#plan li")
    return [Cell.of(text) for text in page.locator("#plan li").all_inner_texts()]


def click_in_game(page, point):
    """Click a point of the game on the Play page's picture."""
    stage = page.locator("#stage > svg")
    x, y, width, height = map(float, stage.get_attribute("viewBox").split())
    box = stage.bounding_box()
    stage.click(position={"x": (point[0] - x) / width * box["width"], "y": (point[1] - y) / height * box["height"]})


def token_of(url):
    return parse_qs(urlsplit(url).query)["token"][0]


def ask(url, path, body=None, **headers):
    """Return the status and the text of a reply. TOKEN in the path stands for the address's own."""
    connection = http.client.HTTPConnection(urlsplit(url).netloc, timeout=20)
    try:
        headers = {name.replace("_", "-"): value for name, value in headers.items()}
        connection.request("GET" if body is None else "POST", path.replace("TOKEN", token_of(url)), body, headers)
        reply = connection.getresponse()
        return reply.status, reply.getheader("Location") or reply.read().decode()
    finally:
        connection.close()
