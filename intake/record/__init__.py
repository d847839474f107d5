"""A case's printable record, and the replay of its proposals."""
