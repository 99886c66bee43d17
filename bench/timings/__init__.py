"""What `pytest bench` times. It uses no private name but the command line's `main`, so that an
older release's Python can run the same files."""
