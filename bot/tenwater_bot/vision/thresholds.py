"""The tuned numbers of finding and reading a board. `scripts/bench/vetoes.py` shows what each veto buys.

Colours are in grey levels. Strengths, scores and shares run from 0 to 1. Pixels are those of an edge field, which
has 400 to a cell. The sizes of a method's own filters and steps stay beside it, as does all that reads the tank.
"""

# Edges.
MIN_CONTRAST = 2.5  # grey levels per pixel: noise stays below this
CONTRAST_SHARE = 0.3  # of the drops' steepest edges: a drop over artwork of its own colour still counts
FINE_CONTRAST_SHARE = 0.22  # the same at twice the scale, where there is less artwork to keep down
FINE_SHARE = 0.4  # of that finer field in the one that an unknown game's cells are grouped by
MIN_LINE_STEP = 5  # second difference across a straight line: a pale window on a pale page makes little more

# Where a grid may be.
MIN_LATTICE_RESPONSE = 0.02  # a board of a dozen small drops gives three times this
MIN_REPEAT_LIKENESS = 0.6  # of two cells in a rough grid; text has less
MIN_REPEATS = 5  # such cells, for a closer look at a lattice
MIN_CENTRING = 0.08  # of the best outlines within a frame, for a closer look: two clear drops give twice this
MIN_WHOLE_BOARD = 1.5  # in clear drops, weighed by their evidence cubed, for a board to need no search by its frame
MIN_BETTER_FIT = 1.15  # times the same, for a second grid to replace a doubtful one
MIN_LINE_SHARE = 0.4  # of each cell's side must show, in a frame; drops and rounded corners hide the rest
MAX_FRAME_GAP_CELLS = 0.35  # between a grid and its frame
MAX_OFF_CENTRE_CELLS = 0.1  # of the bigger drops, in a grid that only its frame has placed
MAX_SKEW_CELLS = 0.04  # from an upright grid; with more, the picture is straightened
MAX_OVERLAP_CELLS = 0.7  # of two grids that are not the same game
MAX_SNAP_CELLS = 0.3  # by which a rough grid is moved onto its drops
MIN_OUTSIDE_DROPS = 2  # beside a grid, to show that it is bigger than 6x6
MIN_UNFRAMED_DROPS = 8  # fewer may be a corner of the board and a column of icons

# Finding a known game.
MIN_CORRELATION = 0.45  # with the skin's picture, for a closer look
MIN_ALIGNED_SHARE = 0.15  # of the expected edges, for a rough grid to be worth fitting
MIN_EXPLAINED_SHARE = 0.35  # of the expected edges must show, or this is some other thing
MIN_EXPLAINED_EMPTY = 0.87  # the same with no drop to go by
MIN_LEAD = 0.4  # over the grid one cell away, in small drops: a lead that noise does not give
SAME_GAME_LIKENESS = 0.8  # of the drops' shapes, for a saved profile to follow a game that has changed
SAME_GAME_SIZES = 3  # that must be so alike, if the backdrop is new as well
NAMED_GAME_LIKENESS = 0.6  # the same for a profile that the user named, or is playing with

# What a cell holds. A score is the share of a template's outline that shows.
MIN_CONFIDENCE = 0.3  # 1 is a template exactly, and 0 is halfway between two
MIN_STRENGTH = 0.6  # of a template is what a cell is held to: artwork of the drop's colour weakens an outline
TRANSLUCENCY = 0.7  # of the background's edges show inside a drop; fair to opaque and translucent drops alike
WEAK_SCORES = (0.12, 0.62)  # between these, an outline over unseen artwork must also show its drop's detail
SWELLINGS = (1.13, 1.28)  # of a drop under the pointer
SWOLLEN_DOUBT = (0.42, 0.58)  # of such an outline: below the first it is chance, and above the second that drop
DETAIL_DOUBT = (0.31, 0.45)  # the mean of the two: below the first a cell is empty, above the second it holds the drop
MAX_DETAIL_DISCOUNT = 0.15  # from the score: a drop that wobbles shows little of its usual detail
FINE_DOUBT = (0.25, 0.47)  # the same for an outline in the finer field of an unknown game
FAINTEST_EDGE = 0.08  # whose direction counts, for a dot
MIN_STEADY_EDGE = 0.2  # beside every drop of a size, to be its shadow or its tip
MIN_PARTIAL_SKIN_SCORE = 0.7  # while a size is unseen: it may give another size's template less than this

# Whether a cell is visible.
STRAY_EDGE = 0.3  # strength above anything that the skin explains
OFF_COLOUR = 38  # from the background, once a tint is allowed for
OFF_CENTRE_COLOUR = 12  # the same in the middle of an empty cell, where a pale drop would be
MAX_FLAT_SPREAD = 3  # of a background of one colour, where that holds for its unseen parts too
MIN_SEEN_SHARE = 0.9  # of a cell's background, for no artwork to be expected in the rest
MIN_MARK_PIXELS = 6  # of either kind, in a cell
MAX_MARK_PIXELS = 110  # a pointer, an arrow or a word makes fewer, and the corner of a window more
MIN_DROPLET_PIXELS = 4  # of them in a drop's colour
DROP_ODDS = 4  # times commoner in drops than around them, for a colour to count as a drop's
MAX_HIDDEN_CENTRE = 0.6  # of the smallest drop's area may be hidden in a cell that counts as empty
MIN_HIGHLIGHT_SHARE, MAX_HIGHLIGHT_SPILL = 0.75, 0.1  # that change colour: of a cell, and of a ring round it
MIN_PARTIAL_SCORE = 0.7  # of a quarter of an outline with a drop's colour inside it: a drop that is partly hidden
MIN_PARTIAL_COLOUR = 0.5  # share of that quarter's inside
MAX_FLAT_GRADIENT = 14  # across three screen pixels, in a box or a button
MIN_BOX_AREA = 0.25  # cells, of a window or a toast
HIDING_REACH = (0.08, 0.3)  # cells from the middle at which a box may hide a drop, or cut one to a smaller size
MIN_BOX_SIDES = (0.5, 0.28)  # that are straight: of its top and bottom, and of its ends, which may be round
MIN_BOX_FILL = 0.84  # of its bounding rectangle, by its convex hull: a pill's round ends leave more
MAX_TILE_OVERHANG_CELLS = 0.1  # of a box that is one cell's own tile
MIN_POINTER_LIKENESS = 0.75
MIN_POINTER_STEP = 80  # grey levels between a pointer's body and its rim
MAX_POINTER_CELLS = 4  # that are unclear, for the pointer to be looked for as the cause
MAX_HIDDEN_CELLS = 8  # up to this many are droplets or a pointer; more may be a window or another game
MIN_CHANGED_CELLS = 27  # whose background differs, in a new backdrop; fewer are something on top
MAX_DIMMED_SHARE = 0.56  # of the usual brightness: a browser's alert leaves 0.4, a night light more than 0.7
MAX_DIMMED_LEVEL = 112  # a page under a browser's alert has nothing brighter than 102

# Grouping the cells of an unknown game. Evidence is the mean strength round a closed outline.
MIN_EVIDENCE = 0.2  # less is artwork
MAX_STRAIGHTNESS = 0.55  # of a drop's edges: a narrow ellipse has half this
MIN_CLEAR_EVIDENCE = 0.7  # of the best outline's, for one to count towards what is typical
MIN_GROUP_EVIDENCE = 0.35  # of the typical drop's, for a shape that repeats
MIN_SINGLE_EVIDENCE = 0.75  # the same for one that does not
MIN_MERGED_EVIDENCE = 0.6  # the same for a cell to be joined with others that it is only roughly like
MIN_LEFTOVER_EVIDENCE = 0.4  # the same round the weakest third, in fine detail, for a cell to be a size not yet seen
MIN_REPEATED_ENERGY = 0.2  # of the smallest drop's edges, for like empty cells to be a size not yet seen
MIN_TWIN_CLOSURE = 0.5  # the same, against the other of only two drops
MAX_STRAY_PAINT = 0.25  # of an empty cell may have a drop's exact colours
MIN_OPAQUE_SHARE = 0.8  # of a drop's pixels that are the same in each of its cells, for that to apply
SAME_EDGES_GAP = 0.17  # one less the correlation of two cells that are plainly the same
PULSE_CELLS, PULSE_SHARE = 0.018, 0.05  # by which an outline's radius varies within one size: fixed, and of itself
LOBE_CELLS = 0.014  # the same for the depth of its lobes
SAME_DROP_SCORE = 0.75  # a lone cell that shows this much of another group's outline belongs to it
MAX_COLOUR_SPREAD = 55  # between drops of one size; icons have more
MIN_BIGGEST_RADIUS = 0.24  # in cells, of three sizes or four; digits on keys have less

# Ranking the groups. A radius is that of the circle with the same area, in cells; a lobe is a share of the radius.
MIN_RADIUS_STEP = 1.11  # from one size to the next, unless the bigger has gone on to the next shape
LOBE_HANDICAPS = {2: 0.13, 3: 0.09, 4: 0}  # share of its radius, by shape: two lobes, three, or round
MIN_LOBE = 0.065  # a round drop has less
MIN_FAMILY_LOBE = 0.095  # for three lobes to show that a game has the usual shapes
MAX_DOT_RADIUS = 0.22
MIN_DOT_RATIO = 1.8  # of the biggest radius to a dot's
MIN_FULL_RADIUS = 0.3
TYPICAL_RADII = (0.17, 0.29, 0.37, 0.43)

# Motion.
MIN_MOTION = 24  # above dithering and a video's noise
MOTION_PER_CONTRAST = 3  # in place of that, where the drops are pale
MIN_CHANGE = 4  # for a view to be read again, though it counts as still
MIN_MOVED_VALUES = 6  # colour values in a view: one small droplet changes dozens
MIN_STILL_FRAMES = 3  # however long they took: on a busy machine the bot's own pause must not pass for the game's

# Alerts, notices and marked buttons.
MIN_EDGES_KEPT = 0.5  # of the edges round the grid must remain; another tab or window has other ones
MIN_NEAR_EDGES = 100  # edge energy there: about one short word
MAX_BAND_CHANGE = 0.15  # of the band round the grid may change, as counters do
MIN_BAND_CHANGE = 10  # a pale window over a pale page differs by little more
MIN_PATCH_PIXELS = 50  # of a card: more than a droplet covers
MIN_CARD_CELLS = (1.8, 0.7)  # across and down
MAX_BUTTON_WIDTH = 0.7  # of its notice's, unless it is low
MIN_BUTTON_PAINT, MIN_BUTTON_FILL = 0.45, 0.78  # of its bounding rectangle: in its own colour, and within its outline
MAX_LABEL_PAINT = 0.75  # of its middle in that colour; the rest is its label
MIN_BUTTON_CORRELATION = 0.6  # with a marked button's edges: allows a hover colour, or another level's number
MIN_BUTTON_ENERGY = 3.0  # of those edges: a mark with less would match any blank window

# Text and counters.
MIN_TEXT_BOX_SCORE = 0.3  # of a place that may hold text; the library's own 0.5 misses more lone digits
MIN_TEXT_SCORE = 0.6  # the OCR model's confidence in a line, below which it is not believed
SURE_TEXT_SCORE = 0.995  # two readings that agree with this confidence need no third
MAX_INK_DISTANCE = 70  # colour distance from a text's ink, at which a pixel is half background
MIN_SEVEN_WIDTH = 0.5  # of its height
MIN_SEVEN_BAR = 0.8  # of a glyph's width that is inked in its top eighth
MAX_ONE_BAR = 0.6
MIN_TANK_CELLS = 0.3  # the height of a number with no label; a smaller one is a field or a footnote
MIN_TANK_LEAD = 1.25  # times the height of the next such number
MAX_NUMBER_TRIES = 4  # blots beside a label that are read, when no number was found there
MIN_PANEL_STEP = 5  # grey levels between neighbouring pixels, all along the edge of a window or a card
MIN_TITLE_PX = 26  # the height of a game's name on its title screen; a tab or a terminal shows it smaller
MIN_TEXT_CHANGE = 30  # grey levels, where a line of text has come or gone
MIN_COVER_CHANGE = 12  # grey levels between a picture over the board and what it hides
MIN_COVER_FILL = 0.9  # of any square the size of a cell, that such a picture has changed
