"""Setting an office up: from an office folder, or from nothing."""
