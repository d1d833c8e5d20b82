"""What a parlour's owner does: their key, the tunnel, the safety of the games, and new hosts."""
