"""The names and addresses by which this computer is reached. Nothing here sends a packet."""

import ipaddress
import socket
import struct
import sys
from contextlib import suppress

_SIOCGIFADDR = 0x8915


def is_loopback(host: str) -> bool:
    with suppress(ValueError):
        return ipaddress.ip_address(host).is_loopback
    return host.lower() == "localhost"


def reachable_at(host: str) -> list[str]:
    """What to type for a server that listens on `host`, the likeliest for a school LAN first."""
    if host not in ("", "0.0.0.0", "::"):
        return [f"[{host}]" if ":" in host else host]
    found = [it for it in dict.fromkeys(_interface_addresses()) if not is_loopback(it)]
    # 172.x is most often a bridge to containers, and 169.254.x an adapter with no network.
    found.sort(key=lambda it: (it.startswith("169.254."), it.startswith("172.")))
    return found or ["127.0.0.1"]


def names(host: str) -> list[str]:
    """Every `Host` header that a server on `host` should answer."""
    own = ["localhost", "127.0.0.1", "[::1]", *reachable_at(host)]
    if is_loopback(host):
        return own
    return [*own, host, socket.gethostname(), f"{socket.gethostname()}.local"]


def _interface_addresses() -> list[str]:
    found = []
    if sys.platform == "linux":
        import fcntl

        # Debian gives the host's own name a loopback address, so each interface is asked.
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as asker:
            for _, name in socket.if_nameindex():
                with suppress(OSError):
                    answer = fcntl.ioctl(asker, _SIOCGIFADDR, struct.pack("256s", name.encode()))
                    found.append(socket.inet_ntoa(answer[20:24]))
    else:
        with suppress(OSError):
            found = socket.gethostbyname_ex(socket.gethostname())[2]
    return found
