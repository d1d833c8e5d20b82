"""The search and the learned evaluation behind `Bot` and the coach."""
