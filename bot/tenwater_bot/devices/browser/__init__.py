"""A browser of the bot's own, as a device."""
