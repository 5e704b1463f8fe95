"""Making a profile: finding an unknown game, learning its skin, and the wizard."""
