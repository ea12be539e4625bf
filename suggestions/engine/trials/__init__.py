"""The papers' experiments, on any snapshot of a corpus."""
