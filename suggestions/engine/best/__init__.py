"""Best: gather candidate tags from every kind of evidence, and rank them by a learned model."""
