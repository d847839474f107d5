"""Fee categories, invoices and payments."""
