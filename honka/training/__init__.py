"""Fitting and evaluating the models."""
