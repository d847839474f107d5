"""The parts of the desk that stay out of sight until an admin turns them on."""
