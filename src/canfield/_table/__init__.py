"""The table: Canfield in a browser. Only `web` and what it serves need the play extra."""
