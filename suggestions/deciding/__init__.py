"""Decisions: recording them, undoing them, and where they leave each tag."""
