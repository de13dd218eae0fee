"""The public corpora that `honka fetch` loads."""
