"""Positions and files that belong to no table: lessons, analysis and PDN."""
