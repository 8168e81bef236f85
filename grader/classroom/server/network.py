"""The names and addresses by which this computer is reached. Nothing here sends a packet."""

import ipaddress
import socket
import struct
import sys
from contextlib import suppress
from urllib.parse import urlsplit

from django.http.request import split_domain_port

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


def host_name(header: str) -> str:
    """The name or address in a `Host` header, in one spelling and without its port."""
    return split_domain_port(header)[0].strip("[]")


def origin_of(url: str) -> str | None:
    """A site's address as a browser writes it, or None if it has a path or is no address."""
    with suppress(ValueError):
        parts = urlsplit(url.strip())
        usual = {"http": 80, "https": 443}.get(parts.scheme)
        extras = parts.path.strip("/") or parts.query or parts.fragment or parts.username
        if usual and parts.hostname and parts.port != 0 and not extras:
            name = parts.hostname.encode("idna").decode()
            port = "" if parts.port in (None, usual) else f":{parts.port}"
            return f"{parts.scheme}://{f'[{name}]' if ':' in name else name}{port}"
    return None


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
