"""What the bot and the coach compute, from the bottom up.

hands       the 462 sets of up to five dice, and how they differ by one die
chart       the rules as arrays
turn, aim   the best play of one turn, given what each way of ending it is worth
solitaire   the most points alone, and how they are distributed
field       everyone's chance of winning, from those distributions
duel        the exact end of a game for two
plan        the value of each move, in points and in chances of winning
goals       the chance of making each box
"""
