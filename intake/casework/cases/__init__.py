"""Cases with their readings, proposals and decisions, and the task that reads them."""
