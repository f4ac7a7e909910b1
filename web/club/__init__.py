"""A club: its roster, its evenings of rounds, and its league."""
