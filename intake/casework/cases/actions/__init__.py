"""The only writers of cases, one module for each workflow."""
