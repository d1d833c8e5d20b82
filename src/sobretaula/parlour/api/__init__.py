"""What all routes share: who is asking, refusals, and following a thing over a socket."""
