"""Fitting the model of relations to the labelled pairs that ship with honka."""
