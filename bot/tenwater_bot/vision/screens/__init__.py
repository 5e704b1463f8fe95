"""Recognising menus, notices and alerts, and their buttons.

A title is the game's name in large letters, with no counter beside it. Click-to-play is a big panel with a Start button
in its middle, on a page or under a tab that names the game. A title or instructions may have unknown prose, if each
sentence near the button is about the game and none speaks of money or adverts.

On a card, an unknown label on a second button does not stop "Next level" or "Restart". It stops "Continue", which does
not say where it leads.

A picture is divided into panels along its long straight edges. During a run, words are the game's only if their panel
lies within the game's window, has no title bar, and lies on the board or holds a counter. Before a run, the game must
be named on or around the panel.
"""
