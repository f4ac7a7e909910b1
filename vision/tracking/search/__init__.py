"""Keeps the likeliest hypotheses alive, through later clues and what users say."""
