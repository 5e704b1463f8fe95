"""What the tests of both pages ask of a layout."""

import pytest

SIZES = [(390, 844), (844, 340), (1280, 560), (360, 640)]
each_size = pytest.mark.parametrize("size", SIZES, ids=lambda size: "{}x{}".format(*size))


def scrolls_sideways(page):
    return page.evaluate("document.documentElement.scrollWidth") > page.viewport_size["width"]


def is_in_view(page, selector):
    box, window = page.locator(selector).bounding_box(), page.viewport_size
    return all(0 <= box[at] <= window[size] - box[size] + 0.5 for at, size in (("x", "width"), ("y", "height")))
