"""The words that the reader knows, from corpora, shipped lists and UniDic."""
