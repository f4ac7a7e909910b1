"""Joins the stages: from frames to looks, observations and a game's log."""
