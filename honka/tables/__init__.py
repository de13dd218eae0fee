"""Any CSV, workbook or JSON file as rows, for every caller."""
