"""Requests for one's own records, and checking who is asking."""
