"""A case from arrival to closing, and the pages where officers work."""
