"""The socket that the server listens on, and the addresses at which people reach it."""

import errno
import ipaddress
import socket
from urllib.parse import urlsplit

import ifaddr

from sobretaula.core.errors import SetupError, UnavailableError, quoted
from sobretaula.locales import Message

_BACKLOG = 4096


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family, backlog=_BACKLOG)
    except (OSError, TypeError, UnicodeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise UnavailableError(Message("serve.port_busy", port=port)) from None
        why = str(getattr(error, "strerror", error)).partition(" (")[0]
        reason = Message("serve.cannot_listen", host=quoted(host), port=port, why=why)
        raise UnavailableError(reason) from None


def url_of(address: str, port: int) -> str:
    return f"http://[{address}]:{port}" if ":" in address else f"http://{address}:{port}"


def home_address() -> str | None:
    """This machine's address on the home network, if it is on one."""
    own = (ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips)
    return likeliest_at_home([address for address in own if isinstance(address, str)])


def likeliest_at_home(addresses: list[str]) -> str | None:
    """Home routers hand out 192.168.x.x above all. A machine is .1 only on its virtual networks."""
    parsed = map(ipaddress.IPv4Address, addresses)
    usable = [ip for ip in parsed if not (ip.is_loopback or ip.is_link_local)]
    usable.sort(key=lambda ip: (not ip.is_private, ip.packed[3] == 1, ip.packed[0] != 192, ip))
    return str(usable[0]) if usable else None


def origin_of(url: str) -> str:
    """A public address as a browser would write it in Origin."""
    try:
        parts = urlsplit(url.strip().lower())
        usual = parts.port == {"http": 80, "https": 443}[parts.scheme]
        if parts.hostname and not (parts.path.strip("/") or parts.query or parts.username):
            return f"{parts.scheme}://{parts.netloc.rpartition(':')[0] if usual else parts.netloc}"
    except (KeyError, ValueError):
        pass
    raise SetupError(Message("serve.bad_public_url", url=quoted(url)))
