"""Poets under their many names, and what they tell of the date of each poem."""
