"""A custodian's part in a search: contacts, the mailed order, and the page that answers it."""
