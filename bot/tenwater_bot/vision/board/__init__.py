"""Reading the cells of a grid whose place is known.

The board is scaled to a fixed size and reduced to its edges, so colour does not matter. Only drops of one outline are
told apart by their pixels.

Each size has a template, which is matched in sectors and judged by the worst of them: artwork often supplies half an
outline, and seldom a whole one. A weak outline must also show the drop's fine detail. Whatever neither the drop nor the
background explains is given a `Reason`, and one cell that cannot be read means no board.

Where the background has never been seen, a window over the board is known in three ways. It is a plain box with none of
the board's drops in it. Or it hides two rows and two columns of a first board behind straight sides. Or a first board
with no frame is half full and has an empty edge.
"""
