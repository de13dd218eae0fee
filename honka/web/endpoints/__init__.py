"""The JSON API, on the same functions as the command line."""
