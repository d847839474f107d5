"""From a file or a text to a reading and a route. No Django."""
