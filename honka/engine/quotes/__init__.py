"""Poems quoted in prose (引歌)."""
