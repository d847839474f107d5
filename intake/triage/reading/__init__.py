"""Text to reading. No Django, and no sight of the prior log."""
