"""Counting and fitting the tables that ship with the reader of waka and prose."""
