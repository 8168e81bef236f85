"""The WebAssembly wall, seen from outside: CPython compiled for WASI, run by pyeryx."""
