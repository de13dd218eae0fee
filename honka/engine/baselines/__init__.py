"""The methods that honka is measured against: the paper's classifiers, TF-IDF and BM25."""
