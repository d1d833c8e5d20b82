"""Between a PDN game, whose variations are kept as written, and a tree of moves."""

from contextlib import suppress
from dataclasses import dataclass, field, replace

from sobretaula.core.errors import RecordError, SobretaulaError
from sobretaula.core.move_tree import GameTree, MoveNode
from sobretaula.core.record import MAX_FILE_EVENTS
from sobretaula.dames.pdn.game import JudgedGame
from sobretaula.dames.pdn.judging import judge
from sobretaula.dames.pdn.movetext import MAX_DEPTH
from sobretaula.dames.pdn.tags import names_rules, tags_for
from sobretaula.dames.pdn.tree import Line, ParsedGame, Ply, Tags
from sobretaula.dames.rules import PRESETS, Rules
from sobretaula.dames.state import State
from sobretaula.locales import Message


@dataclass
class _Node:
    parent: int
    move: str
    #: None from the first move of a line that cannot be played.
    state: State | None
    marks: list[str] = field(default_factory=list)
    preface: list[str] = field(default_factory=list)
    comment: list[str] = field(default_factory=list)


def tree_of(game: JudgedGame) -> GameTree:
    """Nothing is left out: the moves before a position that is set up become a comment."""
    if game.start_fen is None:
        assert game.message
        raise RecordError(game.message)
    first, line = game.first_ply, game.main_line
    nodes = [_Node(-1, "", State.from_fen(game.start_fen, game.rules))]
    _add_line(nodes, 0, Line(line.plies[first:], (line.plies[first - 1] if first else line).notes))
    if first:
        nodes[0].comment.insert(0, _as_text(Line(line.plies[: first - 1], line.notes)))
    tags = game.tags.having("FEN", game.start_fen) if first else game.tags
    return GameTree.model_construct(
        rules=game.rules.options(),
        position=game.start_fen,
        tags=dict(tags),
        result=game.result,
        nodes=[
            MoveNode.model_construct(
                parent=node.parent,
                move=node.move,
                marks=tuple(node.marks),
                preface=" ".join(node.preface),
                comment=" ".join(node.comment).strip(),
                unplayable=node.state is None,
            )
            for node in nodes
        ],
    )


def game_of(tree: GameTree) -> JudgedGame:
    """Raises the refusal of the first move that is not legal, unless it is marked so."""
    rules = Rules.from_options(tree.rules)
    usual = State.start(rules)
    states = [usual if tree.position is None else State.from_fen(tree.position, rules)]
    texts = [""]
    children: list[list[int]] = [[] for _ in tree.nodes]
    for number, node in enumerate(tree.nodes[1:], 1):
        before = states[node.parent]
        texts.append(node.move if node.unplayable else str(before.parse(node.move)))
        states.append(before if node.unplayable else before.play(node.move))
        children[node.parent].append(number)

    def ply(number: int, rivals: list[int], depth: int) -> Ply:
        node = tree.nodes[number]
        notes = [*_comments(node.comment), *(line([rival], depth + 1) for rival in rivals)]
        return Ply(texts[number], list(node.marks), notes)

    def line(choices: list[int], depth: int) -> Line:
        if depth > MAX_DEPTH:
            raise RecordError(Message("coach.too_deep", limit=MAX_DEPTH))
        written = Line()
        while choices:
            first, *rivals = choices
            for preface in _comments(tree.nodes[first].preface):
                written.add_note(preface)
            written.plies.append(ply(first, rivals, depth))
            choices = children[first]
        return written

    main = line(children[0], 0)
    main.notes[:0] = _comments(tree.nodes[0].comment)
    tags = Tags(tree.tags or {"Event": "Sobretaula", "Result": tree.result} | tags_for(rules))
    as_played = replace(rules, automatic_draws=True)
    if not names_rules(tags) and as_played not in PRESETS.values():
        tags |= tags_for(as_played)  # GameType alone would lose its house rules.
    if states[0].position != usual.position and not tags.text("FEN"):
        tags |= {"SetUp": "1", "FEN": states[0].fen()}
    judged = judge(ParsedGame(1, tags, main, tree.result), 1, rules)
    if judged.message and not any(node.unplayable for node in tree.nodes):
        raise RecordError(judged.message)
    return replace(judged, main_line=main)


def _add_line(nodes: list[_Node], start: int, line: Line, *, is_variation: bool = False) -> None:
    """Add a line after a node, and then its variations, so that it stays the first child."""
    at, variations = start, [(start, start, n) for n in line.notes if isinstance(n, Line)]
    preface = [note for note in line.notes if isinstance(note, str)]
    for played, ply in enumerate(line.plies):
        if len(nodes) == MAX_FILE_EVENTS:
            raise RecordError(Message("core.record.too_long", limit=MAX_FILE_EVENTS))
        nodes.append(_Node(at, *_played(nodes[at].state, ply), ply.marks))
        before, at = at, len(nodes) - 1
        if is_variation and not played:
            nodes[at].preface, preface = preface, []
        nodes[at].comment += [note for note in ply.notes if isinstance(note, str)]
        variations += [(before, at, note) for note in ply.notes if isinstance(note, Line)]
    nodes[start].comment[:0] = preface
    for before, after, variation in variations:
        # By the standard it replaces its move. People also write what would follow the move.
        opening = variation.plies[:1]
        fits = (at for at in (before, after) if _played(nodes[at].state, opening[0])[1])
        _add_line(nodes, next(fits, before) if opening else after, variation, is_variation=True)


def _played(state: State | None, ply: Ply) -> tuple[str, State | None]:
    """The move in full and the state after it, or else the move as it is written and None."""
    with suppress(SobretaulaError):
        if state:
            move = state.parse(ply.text)
            return str(move), state.play(move)
    return ply.text, None


def _as_text(line: Line) -> str:
    def notes(some: list[str | Line]) -> list[str]:
        return [note if isinstance(note, str) else f"({_as_text(note)})" for note in some]

    plies = (" ".join([ply.text + "".join(ply.marks), *notes(ply.notes)]) for ply in line.plies)
    return " ".join([*notes(line.notes), *plies])


def _comments(text: str) -> list[str | Line]:
    return [text.strip()] if text.strip() else []
