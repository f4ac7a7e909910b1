"""One explanation of the table, what its acts cost, and what a kind of game must supply."""
