"""The public's request form, and each requester's own page."""
