"""What an officer can do about an earlier request: answer from it, or work the two together."""
