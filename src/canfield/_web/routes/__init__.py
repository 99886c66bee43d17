"""The handler of each request."""
