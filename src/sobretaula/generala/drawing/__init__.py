"""The planilla and the dice as a picture, for a terminal and for notebooks."""
