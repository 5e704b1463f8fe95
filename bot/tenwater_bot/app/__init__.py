"""The local web app: Analyse, Review and Play."""
