"""Files and folders that are nobody's work."""

import re

_GENERATED = re.compile(
    r"(\._|~\$).*|__macosx|__pycache__|\.git|\.ipynb_checkpoints|site-packages|activate_this\.py"
    r"|desktop\.ini|thumbs\.db",
    re.IGNORECASE | re.DOTALL,
)
# Where a school's system demands two names, a pupil who has one is entered as `. Asha`.
_HIDDEN = re.compile(r"\.(?! |.*_assignsubmission_).*|venv", re.IGNORECASE | re.DOTALL)


def is_generated(name: str) -> bool:
    """Whether a computer made this by itself: a cache, a lock file or installed packages."""
    return _GENERATED.fullmatch(name) is not None


def is_ignored(name: str) -> bool:
    """Whether this is generated, or is a hidden place in which a person seldom saves work."""
    return is_generated(name) or _HIDDEN.fullmatch(name) is not None
