"""Write the OpenAPI document without starting a server: `python -m sobretaula.server.openapi FILE`.

The page's types are generated from it.
"""

import json
import sys
from pathlib import Path

from sqlalchemy import create_engine

from sobretaula.parlour.settings import Settings
from sobretaula.server.app import create_app

if __name__ == "__main__":
    app = create_app(Settings(), create_engine("sqlite://"))
    Path(sys.argv[1]).write_text(json.dumps(app.openapi()), encoding="utf-8")
