"""How one server is set up. `sobretaula serve --help` explains each setting."""

from dataclasses import dataclass
from pathlib import Path

BUILT_PAGE = Path(__file__).parents[1] / "server" / "page"


@dataclass
class Settings:
    """The owner's switches change the first three while the server runs."""

    #: The address in invitations, or None if only this machine can reach the server.
    public_url: str | None = None
    #: Whether it listens beyond loopback.
    on_network: bool = False
    #: Its lasting address on the home network, while that is announced.
    local_name_url: str | None = None
    capacity: int = 5000
    bot_pause: float = 2.0
    rate_limits: bool = True
    metrics: bool = False
    #: The addresses whose X-Forwarded headers count.
    proxies: str | None = None
    page: Path = BUILT_PAGE
    #: The built pocket edition, which is served at /pocket/.
    pocket: Path | None = None

    @property
    def pocket_url(self) -> str | None:
        """A browser keeps a page for use with no network only if it came by HTTPS."""
        is_secure = (self.public_url or "").startswith("https://")
        return f"{self.public_url}/pocket/index.html" if self.pocket and is_secure else None
