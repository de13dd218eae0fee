"""Fitting the rankers to labelled pairs."""
