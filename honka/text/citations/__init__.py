"""Citations such as 古今集・恋四・六八九・よみ人しらず: writing them, and taking typed ones apart."""
