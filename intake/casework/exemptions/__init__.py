"""The office's list of exemptions, from which officers pick."""
