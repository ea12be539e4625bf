class UserError(Exception):
    """A problem that the user can fix. Its message is one line, and names the cause."""
