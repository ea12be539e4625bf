"""Erasing an account: `closing` hides it at once, and the job in `removal` deletes it."""
