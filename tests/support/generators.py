"""Hypothesis strategies."""

from hypothesis import strategies as st

from tenwater_bot.game.board import Board, Cell
from tenwater_bot.game.rules import NAMED, Rules, Timing

boards = st.lists(st.sampled_from([0, 0, 1, 2, 3, 4, 4, 4]), min_size=36, max_size=36).map(Board.of)
cells = st.integers(0, 35).map(Cell.at)
reach = st.integers(0, 900)
timings = st.builds(
    Timing,
    speed=st.sampled_from([40, 130, 333, 1000, 2500]),
    start=st.integers(0, 500),
    reach_across=st.tuples(*[reach] * 4),
    reach_down=st.tuples(*[reach] * 4),
    reach_growing=st.tuples(*[reach] * 3),
    lead=st.integers(-200, 200),
    growth=st.integers(0, 12),
    pause=st.integers(0, 4),
    delay=st.integers(0, 6),
    edge=st.integers(1, 2000),
    joins=st.sampled_from(["later", "at once", "counted"]),
    launch=st.sampled_from(["hit", "rows", "columns"]),
    **dict.fromkeys(["absorbs", "fly_on", "aimed", "newest_first", "by_way", "skips"], st.booleans()),
)
orders = st.permutations("LURD").map("".join)
any_rules = st.one_of(
    st.sampled_from(list(NAMED.values())),
    st.builds(Rules, physics=st.sampled_from(["tick", "recursive"]), order=orders, empty_click=st.booleans()),
    st.builds(Rules, physics=st.just("timed"), order=orders, timing=timings),
)
json_values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=8),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.text(max_size=4), inner, max_size=3),
    max_leaves=6,
)


@st.composite
def spoiled(draw, data):
    """A JSON value with one part, at any depth, replaced or removed."""
    if not isinstance(data, dict | list) or not data or draw(st.integers(0, 9)) == 9:
        return draw(json_values)
    data = data.copy()
    key = draw(st.sampled_from(list(data) if isinstance(data, dict) else range(len(data))))
    if draw(st.integers(0, 5)) == 5:
        del data[key]
    else:
        data[key] = draw(spoiled(data[key]))
    return data
