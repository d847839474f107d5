"""Find what a file still holds that its reviewer would not have seen. It uses no Django."""
