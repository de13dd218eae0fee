"""What the reading room looks up, and the pictures' data."""
