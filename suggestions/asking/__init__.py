"""Putting the live corpus and a question to the engine, and wording its answer."""
