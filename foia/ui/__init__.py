"""What every page shares: form rendering, paging, template filters and HTMX habits."""
