"""The five shedding games: `arrivals`, `departures` and `payments` propose the `acts`."""
