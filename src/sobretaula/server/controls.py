"""All that outlasts one opening of the parlour, and that only its owner may touch."""

from sqlalchemy import Engine
from starlette.requests import HTTPConnection

from sobretaula.core import tokens
from sobretaula.core.errors import NotAllowedError, UnidentifiedError
from sobretaula.locales import Message
from sobretaula.parlour.api.requests import bearer_token
from sobretaula.parlour.settings import Settings
from sobretaula.server.access import Access
from sobretaula.server.backups.supervisor import DatabaseSupervisor
from sobretaula.server.large_endgames import LargeEndgames
from sobretaula.server.owner_key import keep_key


class Controls:
    def __init__(self, settings: Settings, access: Access, supervisor: DatabaseSupervisor) -> None:
        self.settings, self.access, self.supervisor = settings, access, supervisor
        self.key = keep_key()
        self.endgames = LargeEndgames()
        #: Changes when the parlour opens again, so that the panel can tell that it has.
        self.opening = tokens.new_id()
        self.stopping = False

    @property
    def closing(self) -> bool:
        return self.stopping or self.supervisor.needs_reopening

    def stop(self) -> None:
        self.stopping = True

    def reopen(self) -> Engine:
        keep_key(self.key)  # The whole data folder may have been deleted.
        self.opening = tokens.new_id()
        return self.supervisor.open(even_damaged=True)


def as_owner(connection: HTTPConnection) -> Controls:
    """The controls, for a request whose bearer is the owner's key."""
    token = bearer_token(connection)
    if token is None:
        raise UnidentifiedError(Message("parlour.not_owner"))
    controls: Controls | None = getattr(connection.app.state, "controls", None)
    if controls is None or not tokens.same(tokens.hashed(controls.key), tokens.hashed(token)):
        raise NotAllowedError(Message("parlour.not_owner"))
    return controls
