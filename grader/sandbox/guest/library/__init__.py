"""Our own versions of standard modules. Behind the wall, this folder comes first on `sys.path`."""

FOLDER: str = __path__[0]
