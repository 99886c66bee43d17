"""Statistics and pictures of stores."""
