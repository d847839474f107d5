"""Confirming, overriding, asking and referring, and what a supervisor says to it."""
