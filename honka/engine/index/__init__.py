"""Poems as windows of kana and words, and the index that holds them."""
