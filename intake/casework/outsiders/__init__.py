"""What all pages for people with no account share: secret links, limits, and the guard of their views."""
