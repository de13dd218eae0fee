"""The largest input that is read. Each is well above the whole canon of about 450,000 waka."""

MEGABYTE = 1024 * 1024

FILE_BYTES = 256 * MEGABYTE
UNZIPPED_BYTES = 512 * MEGABYTE
SHEET_CELLS = 20_000_000
"""Rows times columns of the used range, which the workbook reader holds in memory even where it is empty."""
ROWS = 2_000_000
COLUMNS = 1_000
CELL_CHARACTERS = 100_000
NESTING = 100
