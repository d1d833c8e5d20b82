"""What a page needs in order to move from the computer's number to the parlour's name."""

from fastapi import APIRouter, Request, Response

from sobretaula.core.record import Model
from sobretaula.server.controls import Controls
from sobretaula.server.guard import LOCAL_NAME_PATH

router = APIRouter()


class LocalNameView(Model):
    #: The two addresses of the parlour at home, while it has a name.
    url: str | None
    by_number: str | None
    #: If it is the same at both, they lead to the same server.
    opening: str


@router.get(LOCAL_NAME_PATH)
async def local_name(request: Request, response: Response) -> LocalNameView:
    """The page at `by_number` may read it at `url` too."""
    controls: Controls = request.app.state.controls
    name = controls.access.local_name
    if name.by_number:
        response.headers["Access-Control-Allow-Origin"] = name.by_number
    return LocalNameView(url=name.url, by_number=name.by_number, opening=controls.opening)
