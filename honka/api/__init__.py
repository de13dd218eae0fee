"""The operations that the command line, the reading room and `import honka` share."""
