"""Keeping the models up to date: shards, versions, their files and parameters."""
