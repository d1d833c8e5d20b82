"""Web Push: telling people whose page is closed that a game waits for them."""
