"""The functions behind both `tenwater_bot.api` and the command line, apart so that a command loads only its own."""
