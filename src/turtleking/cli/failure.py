class Failure(Exception):
    """Ends the command with one plain line and exit status 1."""
