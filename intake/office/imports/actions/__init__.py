"""The writers: drafting an import, running it, following it up, and verifying a prior."""
