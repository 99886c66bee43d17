"""Play without peeking, and what it says of a deal."""
