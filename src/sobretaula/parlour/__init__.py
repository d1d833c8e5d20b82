"""The application: a plain ASGI app, given its database and its thinker."""
