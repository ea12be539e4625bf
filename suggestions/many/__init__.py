"""Tagging many posts at once, and the stored suggestions that this rests on."""
