"""The table: Canfield in a browser. `game` and `replay_page` work without the play extra."""
