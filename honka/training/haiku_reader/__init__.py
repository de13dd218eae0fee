"""Fitting the weights of the haiku reader, and choosing its compounds from JMdict."""
