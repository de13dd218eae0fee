"""Telling drafts that are grammatical and make sense from those that do not."""
