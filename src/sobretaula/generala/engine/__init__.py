"""What the bot and the coach compute, from the bottom up.

hands       the 462 sets of up to five dice, and how they differ by one die
arrays      the rules as arrays
turn        the best play of one turn, given what each way of ending it is worth
turn_plan   the same, asked about states and moves
solitaire   the most points alone, and how they are distributed
chances     everyone's chance of winning, from those distributions
duel        the exact end of a game for two
plan        the value of each move, in points and in chances of winning
goals       the chance of making each box
"""
