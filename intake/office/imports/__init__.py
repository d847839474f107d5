"""Bringing an office's old log in, and verifying it as it is needed."""
