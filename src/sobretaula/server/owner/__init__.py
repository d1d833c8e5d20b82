"""What a parlour's owner controls: who can reach it, and the safety of its games."""
