"""The tuned numbers that several modules share. A number with one user stands beside that code.

Colours are in grey levels. Strengths, scores and shares run from 0 to 1.
"""

from tenwater_bot.vision.geometry import CELL_PX, MARGIN_PX

# Where a grid may be.
MIN_CENTRING = 0.08  # of the best outlines within a frame, for a closer look: two clear drops give twice this
MAX_FRAME_GAP_CELLS = 0.35  # between a grid and its frame
BEYOND_FRAME_PX = MARGIN_PX - round(MAX_FRAME_GAP_CELLS * CELL_PX)  # at each side of a view, outside any frame
MAX_SNAP_CELLS = 0.3  # by which a rough grid is moved onto its drops
MIN_UNFRAMED_DROPS = 8  # fewer may be a corner of the board and a column of icons

# What a cell holds. A score is the share of a template's outline that shows.
MIN_STRENGTH = 0.6  # of a template is what a cell is held to: artwork of the drop's colour weakens an outline
WEAK_SCORES = (0.12, 0.62)  # between these, an outline over unseen artwork must also show its drop's detail

# Whether a cell is visible.
STRAY_EDGE = 0.3  # strength above anything that the skin explains
OFF_COLOUR = 38  # from the background, once a tint is allowed for
OFF_CENTRE_COLOUR = 12  # from the background in the middle of an empty cell, where a pale drop would be
MAX_FLAT_SPREAD = 3  # of a background of one colour, where that holds for its unseen parts too
MAX_HIDDEN_CENTRE = 0.6  # of the smallest drop's area may be hidden in a cell that counts as empty
MAX_FLAT_GRADIENT = 14  # across three screen pixels, in a box or a button
MAX_HIDDEN_CELLS = 8  # up to this many are droplets or a pointer; more may be a window or another game
MAX_DIMMED_LEVEL = 112  # a page under a browser's alert has nothing brighter than 102

# Grouping the cells of an unknown game.
MIN_OPAQUE_SHARE = 0.8  # of a drop's pixels that are the same in each of its cells, for it to count as opaque
SAME_EDGES_GAP = 0.17  # one less the correlation of two cells that are plainly the same
MAX_COLOUR_SPREAD = 55  # between drops of one size; icons have more
MAX_DOT_RADIUS = 0.22  # in cells

# Changes and text.
MIN_CHANGE = 4  # for a view to be read again, though it counts as still
MIN_TEXT_SCORE = 0.6  # the OCR model's confidence in a line, below which it is not believed
MIN_TEXT_CHANGE = 30  # grey levels, where a line of text has come or gone
