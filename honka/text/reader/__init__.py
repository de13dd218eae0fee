"""From a text to its reading and lines."""
