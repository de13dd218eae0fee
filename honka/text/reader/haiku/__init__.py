"""The reader of haiku: UniDic's words and connections, with classical forms, numerals and the metre."""
