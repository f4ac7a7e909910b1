"""What several pages are told of positions, sentences and pictures."""
