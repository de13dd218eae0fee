"""Finding the same poem in several places."""
