"""Lists of pairs, poems and totals as tables for a spreadsheet or an article."""
