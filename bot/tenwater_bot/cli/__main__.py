"""`python -m tenwater_bot.cli`, by which the app starts the wizard."""

from tenwater_bot.cli.main import main

main()
