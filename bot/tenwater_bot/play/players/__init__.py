"""Who makes the moves: the bot, or a person who is given hints. Both are pure."""
