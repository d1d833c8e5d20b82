"""Results, in figures and in words.

A result in figures counts from seat 0, the side that moves first from the opening position.
Words name a colour, whose seat depends on the rules.

>>> result_in("½ – ½"), result_in("[GB]"), result_in("Les blanques abandonen.")
('1/2-1/2', 'white', 'not white')
>>> in_figures("white", Rules.preset("english")), in_figures("white", Rules.preset("spanish"))
('0-1', '1-0')
"""

import re
import unicodedata

from sobretaula.dames.pdn.tokens import RESULT
from sobretaula.dames.rules import Rules

DRAW, NONE = "1/2-1/2", "*"
#: The result for each outcome's winners, and the winners for each result.
OF_WINNERS: dict[tuple[int, ...], str] = {(0,): "1-0", (1,): "0-1", (): DRAW}
WINNERS = {text: seats for seats, text in OF_WINNERS.items()} | {
    "2-0": (0,),
    "0-2": (1,),
    "1-1": (),
}
#: The tag ``Termination`` for each ending off the board. Without it, only the result is known.
TERMINATIONS = {
    "resignation": "resignation",
    "agreed_draw": "agreement",
    "time": "time forfeit",
    "too_long": "adjudication",
}

_LONGEST = 80
# In English, Catalan, Spanish, Galician and Portuguese, without accents.
_COLOURS = {
    "white": "whites?|blan(?:ques|cas|cs?|cos?)|branc[ao]s?",
    "black": "blacks?|negr[eao]s?|pret[ao]s?",
    "red": "reds?",
    "second": "vermell(?:es|s)?|roj[ao]s?",
}
_WINS = r"wins?|won|guany\w*|ganh?\w*|venc\w*|vic?tor\w*"
_LOSES = r"resign\w*|loses?|lost|abandon\w*|rind\w*|rend\w*|perd\w*|pierd\w*"
_DRAWS = r"drawn?|drew|taules|tablas|taboas|empat\w*"
_FILLER = re.compile(
    "and|the|a|by|on|time|game|agree\\w+|result\\w*|resignation"
    "|[iye]|l?[ae]s|de|p[eo]r|amb|con|s|se|temps|ti?empo|acordo?|acuerdo|partida"
)
_INITIALS = {"gb": "white", "gn": "black", "gp": "black", "ww": "white", "bw": "black", "rw": "red"}


def result_in(text: str) -> str | None:
    """The result that is all that a text says: in figures, or as "white" or "not white"."""
    if len(text) > _LONGEST:
        return None
    text = text.strip(" .()[]")
    if re.fullmatch(RESULT, text):
        return DRAW if re.search("[/⁄½5]", text) else f"{text[0]}-{text[-1]}"
    bare = unicodedata.normalize("NFKD", text.lower()).encode("ascii", "ignore").decode()
    words = [word for word in re.findall(r"\w+", bare) if not _FILLER.fullmatch(word)]
    if len(words) == 1:
        return DRAW if re.fullmatch(_DRAWS, words[0]) else _INITIALS.get(words[0])
    for verb, noun in (words, words[::-1]) if len(words) == 2 else ():
        for colour, names in _COLOURS.items():
            if re.fullmatch(names, noun) and re.fullmatch(f"{_WINS}|{_LOSES}", verb):
                return colour if re.fullmatch(_WINS, verb) else f"not {colour}"
    return None


def in_figures(result: str, rules: Rules) -> str:
    """What `result_in` gave, as PDN writes it."""
    colour = result.removeprefix("not ")
    if colour not in _COLOURS:
        return result
    # In English checkers, Red is another name for Black. In the traditional game it is White's.
    is_first = colour == rules.colours[0] or (colour == "red" and rules.queen == "short")
    return "1-0" if is_first == (colour == result) else "0-1"
