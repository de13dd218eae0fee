"""Checking, comparing and writing haiku."""
