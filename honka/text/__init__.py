"""Normalising and reading Japanese. Nothing here touches the database."""
