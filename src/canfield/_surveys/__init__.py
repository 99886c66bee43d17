"""Surveys of any size: running them, storing them and reporting on them."""
