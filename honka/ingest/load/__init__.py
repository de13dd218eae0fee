"""Loading records into a corpus."""
