"""Finding the clauses that ask, promise or tell. `finder` is the way in, and loads the models."""
