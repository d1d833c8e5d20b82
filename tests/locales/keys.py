"""Which keys of the catalogue the Python and the TypeScript can ask for.

Code names a key as a whole string, or as a template whose fixed part begins with the section or
with a game's name. A template stands only for the keys in which each hole has one of its values:

- those listed for it in `holes.py`, if it is there, and then it must have a key for each;
- else a word in quotes, or the key of an object, in the template's own file;
- or the members of one list, ``Literal[…]`` or union of strings, anywhere, if it has them all.
"""

import json
import re
from collections import defaultdict
from functools import cache
from pathlib import Path

from sobretaula import catalog
from tests.locales.holes import listed

ROOT = Path(__file__).parents[2]
LOCALES = ROOT / "src" / "sobretaula" / "locales"

HOLE = r"\$?\{(?:[^{}]|\{[^{}]*\})*\}"
DOTTED = re.compile(rf"""(?=(["'`])((?:\w|{HOLE})+(?:\.(?:[\w-]|{HOLE})+)+)\1)""")
#: The calls whose first argument must be a key, and `help=`.
ASKING = re.compile(r"""(?:\bMessage\(|\bt\(|\bhelp=)\s*["`]([^"`{}]+)["`]""")
WORD = re.compile(r"""(?<=["'`])[\w-]+(?=["'`])|(?<=[\s{])\w+(?=: [\["`{(\d])""")
CHOICES = re.compile(r'(?:"[\w-]+"\s*[,|]\s*)+"[\w-]+"')
FILE_NAME = re.compile(r".*\.(py|js|json|css|db|pdn|csv|txt|npz|npy|bin|svg|html|lock|tmp|key)$")


def entries(language):
    return {
        f"{path.stem}.{name}": entry
        for path in (LOCALES / language).glob("*.json")
        for name, entry in json.loads(path.read_text(encoding="utf-8")).items()
    }


ENGLISH = entries("en")
SECTIONS = {key.partition(".")[0] for key in ENGLISH}


@cache
def sources():
    """The text of each file of the product, without its docstrings."""
    paths = [*(ROOT / "src").rglob("*.py"), *(ROOT / "web" / "src").rglob("*.ts*")]
    paths += (ROOT / "web" / "plugins").rglob("*.ts")
    paths += (ROOT / "pocket" / "web").glob("*.ts*")
    texts = (p.read_text(encoding="utf-8") for p in paths if not re.search(r"\.(test|d)\.", p.name))
    return [re.sub(r'(?s)""".*?"""|/\*\*.*?\*/', "", text) for text in texts]


@cache
def named():
    """Each dotted string that may be a key, with * for its holes, and the words of its files."""
    found = defaultdict(set)
    for code in sources():
        for _, text in DOTTED.findall(code):
            shape = re.sub(HOLE, "*", text)
            section = shape.partition(".")[0]
            is_for_a_game = section == "*" and re.search("[a-z]", shape)
            if section in SECTIONS or is_for_a_game:
                found[shape] |= set(WORD.findall(code)) if "*" in shape else set()
    return found


@cache
def typed_choices():
    return [set(WORD.findall(text)) for code in sources() for text in CHOICES.findall(code)]


def fitting(shape, keys):
    """The keys of that shape, each with the words in its holes."""
    pattern = re.compile(re.escape(shape).replace(r"\*", r"([\w-]+)"))
    return {key: set(fit.groups()) for key in keys if (fit := pattern.fullmatch(key))}


def asked_for(shape, keys):
    """Those of the keys that a string or a template stands for."""
    if "*" not in shape:
        return {shape}
    if shape in listed():
        return listed()[shape]
    family = fitting(shape, set(keys) - named().keys())
    values = set().union(*family.values())
    if any(values <= choices for choices in typed_choices()):
        return set(family)
    words = named()[shape] | set(catalog.GAMES)
    return {key for key, holes in family.items() if holes <= words}


def unused(keys):
    return sorted(set(keys).difference(*(asked_for(shape, keys) for shape in named())))


def missing(keys):
    """The keys that are asked for and not there, and the templates that no key fits."""
    wanted = {shape for shape in named() if shape[0] != "*" and not FILE_NAME.match(shape)}
    lacking = {shape for shape in wanted - listed().keys() if not fitting(shape, keys)}
    whole = {key for code in sources() for key in ASKING.findall(code)}
    return sorted(lacking | whole.union(*listed().values()) - set(keys))
