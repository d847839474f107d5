"""The office's own tracking numbers."""
