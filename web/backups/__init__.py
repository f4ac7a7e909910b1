"""All that a data folder holds but its secrets, to one file and back."""
