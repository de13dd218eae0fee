"""Training and testing encoders on the catalogue."""
