"""Telling whether what a Chinese user is shown has English in it."""

import re

# Commands, options, addresses, paths and lists of an option's values are not translated.
CODE = re.compile(r"`[^`]*`|tenwater-bot[^\n，。]*|\S*[/\\]\S*|--?[a-z][\w-]*(?: [A-Z][\w,.]*)?|Ten Drops")
PHRASE = re.compile(r"\b[A-Za-z]*[a-z]{2}[,:]? [A-Za-z]*[a-z]{2}\b")


def english_in(text):
    """Return each pair of English words."""
    return PHRASE.findall(CODE.sub("|", text))
