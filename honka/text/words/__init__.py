"""The words of a text as they are stored: each with its lemma and part of speech."""
