"""What any program needs. Nothing here knows of cards."""

VERSION = "0.2.0"
