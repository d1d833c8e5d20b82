"""Learning the evaluation of Dames. Run ``python -m training.dames --help``."""
