"""Counting what the model of verses needs, and fitting it."""
