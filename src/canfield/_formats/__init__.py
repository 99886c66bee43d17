"""Cards, moves and positions as text, JSON, pictures and bytes."""
