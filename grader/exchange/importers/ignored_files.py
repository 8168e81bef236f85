"""Files that a computer adds to a folder by itself."""

_NAMES = {"__macosx", "__pycache__", "desktop.ini", "thumbs.db", "site-packages", "venv"}


def is_litter(*parts: str) -> bool:
    """Whether a path with these parts is hidden, a cache, a lock file or installed packages."""
    return any(part.startswith((".", "~$")) or part.lower() in _NAMES for part in parts)
