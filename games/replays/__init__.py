"""Replays of finished games: the viewer, the review, and the check of the dice."""
