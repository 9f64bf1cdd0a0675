"""The front end compared with CPython. `python -m syntax --help`, run in tests/, compares whole folders."""
