class RefusedError(Exception):
    """The state of things does not allow an action. Nothing was written; the message tells the user why."""
