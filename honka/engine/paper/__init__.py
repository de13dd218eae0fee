"""The method of Ogawa et al.: seven features of every pair, and five classifiers."""
