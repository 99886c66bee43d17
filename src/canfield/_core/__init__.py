"""The C++ core: its builds, and setting it up."""
