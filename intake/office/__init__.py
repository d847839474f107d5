"""Running an office: set-up, imports, retention and the demo."""
