"""What the owner's panel, "This parlour", sends and is sent."""

from typing import Annotated, Literal, TypeAlias

from pydantic import StringConstraints

from sobretaula.core.record import Model
from sobretaula.locales import MessageJson

#: "missing": cloudflared is not installed. "fixed": the server was given a public address.
TunnelState: TypeAlias = Literal["missing", "fixed", "off", "starting", "on", "reconnecting"]
System: TypeAlias = Literal["windows", "macos", "linux"]


class Health(Model):
    status: Literal["ok"]


class Switch(Model):
    on: bool


class Phones(Model):
    on: bool
    #: Whether `--host` decides, and not the switch.
    fixed: bool
    #: The address on the home network, if it is on and there is one.
    url: str | None
    port: int


class Tunnel(Model):
    state: TunnelState
    url: str | None
    problem: MessageJson | None


class KeptBackup(Model):
    name: str
    kind: Literal["daily", "replaced", "rescued", "found"]
    made_at: float
    size: int


class SecondFolder(Model):
    #: With none, backups are no longer copied.
    path: Annotated[str, StringConstraints(max_length=1000)] | None


class Notice(Model):
    at: float
    says: MessageJson


class LargeEndgames(Model):
    game: str
    #: Whether each preset has its tables of six pieces.
    built: dict[str, bool]
    #: The preset that is being built, and the share that is done.
    building: str | None
    done: float
    #: Why the last build failed, if it did.
    problem: MessageJson | None


class Panel(Model):
    #: Changes each time that the parlour opens, as it does again after a restore.
    opening: str
    system: System
    database: str
    #: Why nothing can be stored, if so.
    refusal: MessageJson | None
    notices: list[Notice]
    phones: Phones
    tunnel: Tunnel
    backups_folder: str
    daily_backups: bool
    second_folder: str | None
    #: Why the latest backup is not in the second folder, if so.
    second_folder_problem: MessageJson | None
    backups: list[KeptBackup]
    endgames: LargeEndgames


class Hosted(Model):
    """A table or a club."""

    id: str
    #: A table's game. A club has none.
    game: str | None
    #: A table's players, or a club's name.
    names: list[str]
    #: Its host or its organisers, as far as they are people with names.
    hosts: list[str]
    updated: float


class HostedList(Model):
    clubs: list[Hosted]
    tables: list[Hosted]


class Candidate(Model):
    """A person, with what tells them from another of the same name."""

    id: str
    name: str
    #: The device that they last used, and when, if they have one.
    device: str | None
    seen: float | None
    #: Whether they sit at the table, or are in the club.
    belongs: bool


class Candidates(Model):
    people: list[Candidate]


class ChosenPerson(Model):
    person: str
    #: Doing it twice changes nothing, so this is not needed.
    id: str | None = None
