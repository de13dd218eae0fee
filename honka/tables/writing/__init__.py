"""Any table as an Excel workbook, a CSV file or a Word document."""
