"""Characters: normalising, markup, romaji and the kana key."""
