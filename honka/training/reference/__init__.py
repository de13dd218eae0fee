"""Counting, with no labels, what the rankers know of the corpora."""
