"""Published productions, the suggestions drawn from them, and the public log."""
