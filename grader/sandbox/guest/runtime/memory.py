"""How much memory this process has taken."""

import sys


def peak_bytes() -> int:
    if sys.platform == "win32":
        import ctypes
        import struct

        # PROCESS_MEMORY_COUNTERS, whose last field is the peak of the memory committed.
        layout = struct.Struct("II8N")
        counters = ctypes.create_string_buffer(layout.size)
        ctypes.windll.kernel32.K32GetProcessMemoryInfo(ctypes.c_void_p(-1), counters, layout.size)
        return int(layout.unpack(counters.raw)[-1])
    import resource

    unit = 1 if sys.platform == "darwin" else 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit
