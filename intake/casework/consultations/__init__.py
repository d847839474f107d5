"""Asking another body or a submitter before a release."""
