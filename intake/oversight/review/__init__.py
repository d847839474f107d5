"""Where supervisors work."""
