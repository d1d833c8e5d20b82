"""Where the features meet: what a change to one thing causes in the others."""
