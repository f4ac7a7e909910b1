"""Cards and hands in a picture, in the picture's own pixels."""
