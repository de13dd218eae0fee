"""Reading corpora and loading them."""
