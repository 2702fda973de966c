"""The stages of a search, and the plain Python that makes the model's windows and scores them."""
