"""Numbered winnable deals, and files of them."""
