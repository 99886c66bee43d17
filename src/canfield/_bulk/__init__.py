"""Deciding many deals at once. All of it needs NumPy."""
