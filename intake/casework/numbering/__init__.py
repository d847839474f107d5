"""The admin's page for the office's tracking numbers. Cases get theirs from cases/tracking_numbers.py."""
