"""Saving a report as one HTML file. The app's Review page shows the same content with the same modules."""

import base64
import functools
import json
from collections.abc import Sequence
from importlib.resources import files

import jinja2

from tenwater_bot.storage.outputs import Output
from tenwater_bot.translation import LOCALES, language, page_messages, tr
from tenwater_bot.ui.report.content import report_content
from tenwater_bot.ui.report.parts import Part


def web_files() -> dict[str, bytes]:
    """Return the modules and styles that a report and the app share, and the catalogue of the user's language."""
    return _stored_files() | {"catalogue.js": f"export const messages = {json.dumps(page_messages())};".encode()}


def language_tag() -> str:
    """Return the user's language as HTML names it."""
    return LOCALES[language()].replace("_", "-")


@functools.cache
def _stored_files() -> dict[str, bytes]:
    return {file.name: file.read_bytes() for file in files(__package__).joinpath("web").iterdir() if file.is_file()}


def write_report(output: Output, title: str, parts: Sequence[Part]) -> None:
    template = jinja2.Template(files(__package__).joinpath("page.html").read_text("utf-8"), autoescape=True)
    styles = [source.decode() for name, source in sorted(web_files().items()) if name.endswith(".css")]
    imports = {name: _data_address(source) for name, source in web_files().items() if name.endswith(".js")}
    content = report_content(title, parts)
    template.globals.update(language=language_tag(), tr=tr)
    with output.open() as file:
        for text in template.generate(title=title, styles=styles, imports=imports, content=content):
            file.write(text.encode(errors="replace"))


def _data_address(module: bytes) -> str:
    """Return a module as an address. One of this kind has no neighbours, so it imports them through the page's map."""
    return "data:text/javascript;base64," + base64.b64encode(module.replace(b'from "./', b'from "')).decode()
