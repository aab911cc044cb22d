"""Each module has a `study()` that gives a Finding."""
