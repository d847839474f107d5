"""The office's list of exemptions, and what each file withholds under them."""
