"""One module for each source in the catalogue, and the readers of their formats."""
