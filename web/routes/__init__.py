"""Each page's routes and socket events. They translate and delegate, and hold no rule of a game."""
