"""A lesson step's facts, from the oracle alone."""

from collections import defaultdict
from fractions import Fraction
from functools import cached_property
from itertools import product
from typing import NamedTuple

from explorer.board.graph import Side
from explorer.trace.trace import Trace
from tests import graph_oracle, oracle
from tests.strategies import LAYERED, costs_of, rules_of


class Run(NamedTuple):
    taken: list
    reached: int
    route: list


class Flood(NamedTuple):
    depth: dict
    parent: dict
    counts: dict
    layers: dict


_floods = {}  # several steps of a lesson ask about one large board, from the same square


def flood(size, square, jumps, blocked):
    depth, parent, counts = oracle.flood(size, square, jumps, blocked)
    layers = defaultdict(set)
    for reached, moves in depth.items():
        layers[moves].add(reached)
    return Flood(depth, parent, counts, layers)


def truth_of(step):
    return GraphTruth(step) if step.scene.own_graph else Truth(step)


class GraphTruth:
    """A step's `square` counts stale entries, and the oracle has none. Ours says how many are real."""

    def __init__(self, step):
        self.step, scene = step, step.scene
        self.edges, self.ends = (
            graph_oracle.adjacency_of(scene.own_graph),
            [*map(scene.name, (scene.start, scene.end))],
        )
        trace = Trace(scene)
        self.steps = len(trace.at(trace.pull_to(0, step.square)).sides[Side.START].taken_nodes)

    def run(self, search, **limit):
        estimates = {
            name: estimate * (search == "astar") for name, _, estimate in self.step.scene.own_graph.vertices
        }
        estimates = {name: Fraction(estimate) for name, estimate in estimates.items()}
        return graph_oracle.best_first(self.edges, *self.ends, estimates, **limit)

    def next_square(self):
        graph = self.step.scene.own_graph
        return graph.place(graph.named(self.run(self.step.search.name)[0][self.steps]))

    def number(self, fact):
        search = self.step.compare.name if fact.startswith("other_") else self.step.search.name
        previous = graph_oracle.queue(self.edges, self.ends[0])[1] if search == "bfs" else self.run(search)[2]
        route = graph_oracle.way_to(self.ends[1], previous)
        return {
            "nodes": len(self.edges),
            "edges": sum(map(len, self.edges.values())) // 2,
            "moves": len(route) - 1,
            "cost": graph_oracle.cost_of(self.edges, route),
            "least_cost": self.run("dijkstra")[1][self.ends[1]],
            "taken": len(self.run(search)[0]),
            "distance": self.run(search, most=self.steps + 1)[1].get(self.step.node),
        }[fact.removeprefix("other_")]


class Truth:
    def __init__(self, step):
        self.step, self.scene, self.search = step, step.scene, step.search.name
        self.rules, self.costs = rules_of(self.scene), costs_of(self.scene)

    def flood(self, square):
        key = self.scene.size, self.scene.piece, frozenset(self.rules[1]), square
        if key not in _floods:
            _floods[key] = flood(self.scene.size, square, *self.rules)
        return _floods[key]

    @property
    def depth(self):
        return self.flood(self.scene.start or (0, 0)).depth

    @property
    def back(self):
        return self.flood(self.scene.end).depth if self.scene.end else {}

    @cached_property
    def moves(self):
        return self.depth.get(self.scene.end)

    def layer(self, side, depth):
        origin = self.scene.end if side else self.scene.start
        return self.flood(origin).layers[depth] if origin else set()

    def turns(self, search):
        """The depths of the two sides after each layer."""
        depths = [0, 0]
        while sum(depths) != self.moves and (self.layer(0, depths[0])):
            sizes = [len(self.layer(side, depths[side])) for side in (0, 1)]
            side = {"bidirectional": depths[0] > depths[1], "smaller-first": sizes[0] > sizes[1]}.get(
                search, 0
            )
            depths[side if self.back else 0] += 1
            yield side if self.back else 0, tuple(depths)

    def squares(self, ask):
        if ask == "click_jumps":
            return self.layer(0, 1)
        turns = list(self.turns(self.search))
        if ask == "click_meeting":
            return self.layer(0, turns[-1][1][0]) & self.layer(1, turns[-1][1][1])
        side, depths = turns[self.step.layer]
        return self.layer(side, depths[side])

    def route(self):
        parent = self.flood(self.scene.end).parent
        return way_back(parent, self.scene.start)

    def run(self, search):
        scene = self.scene
        if search in LAYERED:
            *_, (_, (near, far)) = self.turns(search)
            sides = [(0, near)] if search == "bfs" else [(0, near), (1, far)]
            reached = set().union(*(self.layer(side, n) for side, last in sides for n in range(last + 1)))
            return Run(list(self.depth), len(reached), self.route() if self.moves else [])
        if search == "dfs":
            ways = list(oracle.dive(scene.size, scene.start, *self.rules))
            return Run([way[-1] for way in ways], None, next(way for way in ways if way[-1] == scene.end))

        def rank(so_far, square):
            estimate = sum(abs(a - b) for a, b in zip(square, scene.end, strict=True))
            if search == "dijkstra" or (search == "astar" and scene.piece.name != "step"):
                return so_far  # only its route is asked for
            return estimate if search == "greedy" else (so_far + estimate, -so_far)

        taken, so_far, parent = oracle.best_first(
            scene.size, scene.start, scene.end, *self.rules, self.costs, rank, search != "greedy"
        )
        return Run(taken, len(so_far), way_back(parent, scene.end)[::-1])

    def next_square(self):
        if self.search == "faulty":  # the sides take a square each, in the order of a queue
            return list(self.depth)[self.step.square // 2]
        return self.run(self.search).taken[self.step.square]

    def number(self, fact):
        scene, is_other = self.scene, fact.startswith("other_")
        search, fact = self.step.compare.name if is_other else self.search, fact.removeprefix("other_")
        if search == "faulty" and fact in ("moves", "reached"):
            return oracle.first_contact(scene.size, scene.start, scene.end, *self.rules)[fact == "reached"]
        squares = (square for square in product(*map(range, scene.size)) if square not in self.rules[1])
        return {
            "size": lambda: scene.size.width,
            "squares": lambda: len(list(squares)),
            "edges": lambda: (
                sum(len(list(oracle.neighbours(scene.size, it, *self.rules))) for it in squares) // 2
            ),
            "jumps": lambda: len(self.layer(0, 1)),
            "farthest": lambda: max(self.depth.values()),
            "next_layer": lambda: len(self.squares("click_next_layer")),
            "meeting": lambda: len(self.squares("click_meeting")),
            "routes": lambda: self.flood(scene.start).counts[scene.end],
            "moves": lambda: len(self.run(search).route) - 1,
            "cost": lambda: sum(self.costs.get(it, 1) for it in self.run(search).route[1:]),
            "fewest_moves": lambda: self.moves,
            "least_cost": lambda: oracle.least_costs(scene.size, scene.start, *self.rules, self.costs)[
                scene.end
            ],
            "from_start": lambda: (self.moves + 1) // 2,
            "from_end": lambda: self.moves // 2,
            "reached": lambda: self.run(search).reached,
            "taken": lambda: len(self.run(search).taken),
            "percent": lambda: round(100 * self.number("reached") / self.number("other_reached")),
        }[fact]()


def way_back(parent, square):
    way = [square]
    while parent[way[-1]] not in (None, way[-1]):
        way.append(parent[way[-1]])
    return way
