"""Rules for a program that Python could not read. Their evidence is an `UnparsedSource`."""
