"""The cheapest way to put entrants in pairs."""

from collections.abc import Mapping, Sequence

from sobretaula.parlour.tournaments.pairing.history import Group

#: One step of a cost outweighs all the costs after it, summed over a whole round.
_TIER = 2**20


def cost_of(*tiers: int) -> int:
    """One number for costs that matter in this order. The library takes 127 bits."""
    total = 0
    for tier in tiers:
        total = total * _TIER + tier
    return total


def cheapest(entrants: Sequence[int], costs: Mapping[Group, int]) -> list[Group]:
    """As many pairs as can be made from those in `costs`, at the least total cost."""
    import rustworkx

    graph: rustworkx.PyGraph[int, int] = rustworkx.PyGraph()
    node = dict(zip(entrants, graph.add_nodes_from(entrants), strict=True))
    ceiling = max(costs.values(), default=0) + 1
    graph.add_edges_from([(node[a], node[b], ceiling - cost) for (a, b), cost in costs.items()])
    matched = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    return [(entrants[a], entrants[b]) for a, b in sorted(sorted(pair) for pair in matched)]
