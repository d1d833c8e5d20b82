"""Clubs: members, results, standings and tournaments. Pairing and scoring are pure."""
