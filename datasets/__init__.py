"""Synthetic cards, scenes and films to train and test on, and loaders for labelled pictures."""
