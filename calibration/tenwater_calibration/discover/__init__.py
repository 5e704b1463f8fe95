"""Finding the grid and the drop sizes of an unknown game.

A filter looks for lattices of round things at every pitch, and failing that for square frames. The grid is fitted to
the picture, which is straightened if need be. Its cells are grouped by outline, with room for pulsing, and drops that
differ in both colour and radius are kept apart. The groups are ranked, and the skin that results must read the board.
Where the number of sizes is not known, a group whose drops differ in radius or width may hold two sizes, and the board
is refused.

Most versions draw a dot, two lobes, three lobes and a full round, and those shapes tell which size is missing. Five or
six sizes must each repeat, and grow by even steps. On a board that is not 6x6, fewer sizes count as all if so many
drops would almost surely show another: three sizes take 21 drops.
"""
