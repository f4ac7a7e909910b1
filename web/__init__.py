"""The service: stores games, referees a live table, and shows it in a browser."""
