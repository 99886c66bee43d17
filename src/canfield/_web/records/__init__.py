"""What the table keeps in SQLite. Each function works inside its caller's transaction."""
