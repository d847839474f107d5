"""Codes from an authenticator app, through django-allauth."""
