"""Many deals at once, as arrays and on the core's threads. The layers below need no NumPy."""
