"""Plumbing that knows nothing of Canfield."""
