"""A club's tournaments. Pairing and scoring are pure."""
