"""Each connection is an open file, and a process usually starts with room for only 256 or 1,024."""

import sys


def allow(wanted: int) -> int:
    """Raise this process's limit, and say how many of the files wanted it may now open."""
    if sys.platform == "win32":
        return wanted
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    allowed = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
    if soft != resource.RLIM_INFINITY and soft < allowed:
        resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, hard))
    return allowed
