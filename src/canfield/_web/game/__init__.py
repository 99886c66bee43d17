"""A game at the table, apart from HTTP and the records."""
