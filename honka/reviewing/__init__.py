"""Listing the pairs that scans keep, and recording verdicts on them."""
