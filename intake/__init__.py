"""A request, from arrival to closing."""
