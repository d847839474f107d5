"""What the office has laid down, and the engine that applies it."""
