"""Writing a corpus to a file that `honka ingest` loads back unchanged."""
