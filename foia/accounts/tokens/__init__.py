"""API tokens: a program's way to act as a user."""
