"""The border with the compiled code."""
