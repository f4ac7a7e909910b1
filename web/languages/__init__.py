"""One gettext catalogue for each language, and saying a message in it."""
