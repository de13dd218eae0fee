"""The largest input that is read. The whole canon, about 450,000 waka, fits in one table."""

MEGABYTE = 1024 * 1024

FILE_BYTES = 256 * MEGABYTE
UNZIPPED_BYTES = 512 * MEGABYTE
CELLS = 20_000_000
"""Values in JSON, or a sheet's rows times its columns, which are held in memory even where empty."""
WORKBOOK_MEMORY = 200 * MEGABYTE
WORKBOOK_MEMORY_PER_BYTE = 16
"""Reading a workbook may take that much memory, and this much more for each byte of it, unzipped."""
REPEATED_CELLS = 50_000
"""A workbook may hold one value for each of its bytes, and this many more by repeating or merging cells."""
XML_ELEMENTS = 5_000_000
ROWS = 2_000_000
LINES = 4_000_000
LINE_CHARACTERS = 1_000_000
COLUMNS = 1_000
CELL_CHARACTERS = 100_000
NESTING = 100
