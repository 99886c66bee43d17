"""Shortest wins, hints and reviews, with every card known."""
