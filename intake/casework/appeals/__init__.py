"""Appeals, each with its own number and clock."""
