"""Building the shipped vocabulary and rankers, and users' own."""
