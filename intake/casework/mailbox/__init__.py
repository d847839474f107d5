"""Taking requests and replies from the office's inbox."""
