"""What is new for each person, on a page and in a daily mail."""
