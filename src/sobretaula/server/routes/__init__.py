"""One file for each group of routes. `server.app` lists them."""
