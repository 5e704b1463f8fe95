"""Hypothesis strategies."""

from hypothesis import strategies as st

from tenwater_bot.game.board import CLASSIC, Board, Shape
from tenwater_bot.game.rules import NAMED, Rules, Timing

shapes = st.just(CLASSIC) | st.builds(Shape, st.integers(3, 12), st.integers(3, 12), st.integers(2, 6))


@st.composite
def boards(draw, shapes=shapes):
    shape = draw(shapes)
    sizes = st.sampled_from([0, *range(shape.max_size + 1), *[shape.max_size] * (shape.max_size - 1)])
    return Board.of(draw(st.lists(sizes, min_size=shape.cell_count, max_size=shape.cell_count)), shape)


reaches = st.lists(st.integers(0, 900), min_size=1, max_size=6).map(tuple)
timings = st.builds(
    Timing,
    speed=st.sampled_from([40, 130, 333, 1000, 2500]),
    start=st.integers(0, 500),
    reach_across=reaches,
    reach_down=reaches,
    reach_growing=reaches,
    lead=st.integers(-400, 400),
    growth=st.integers(0, 12),
    pause=st.integers(0, 4),
    delay=st.integers(0, 6),
    edge=st.integers(1, 2000),
    aimed_ways=st.sampled_from(["LURD", "R", "UL"]),
    joins=st.sampled_from(["later", "at once", "counted"]),
    launch=st.sampled_from(["hit", "rows", "columns"]),
    **dict.fromkeys(["absorbs", "fly_on", "aimed", "newest_first", "by_way", "skips", "exact_touch"], st.booleans()),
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
