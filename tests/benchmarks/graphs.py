"""A teacher's graph at the limit: the time to read it, and its frames."""

from functools import partial

import networkx as nx
import pygame

from explorer.board import layout
from explorer.board.own_graph import MAX_EDGES, MAX_NODES
from explorer.formats.scenes import scene_from
from tests.benchmarks import frames
from tests.benchmarks.timing import seconds, versus
from tests.formats.test_graphs import text_of
from tests.user import WatchingUser


def all_frames(scene):
    frames.forget_sprites()
    user = WatchingUser(scene, frames.WINDOW)
    yield from frames.playing(user)
    yield from frames.scrubbing(user)
    user.point("@n7")
    for turns in [0.5] * 25 + [-0.5] * 25:
        yield frames.timed(user, (pygame.MOUSEWHEEL, {"y": turns}))


def dragging(scene):
    user = WatchingUser(scene, frames.WINDOW)
    user.result()
    user.down("@n7")
    for step in range(150):
        yield frames.timed(user, (pygame.MOUSEMOTION, {"pos": (60 + 6 * step, 190)}))


def run():
    user = WatchingUser(frames.corner_to_corner(300), frames.WINDOW)
    user.wait(3.5)
    peer, graph = frames.rectangle_per_square(user), nx.gnm_random_graph(MAX_NODES, MAX_EDGES, 1)
    fields = {"graph": text_of(graph), "start": "n0", "end": "n150"}
    layout._places.cache_clear()
    ours, theirs = seconds(partial(scene_from, fields)), seconds(partial(nx.spring_layout, graph, seed=1))
    versus(
        "reading and laying out a graph of 200 nodes and 1,000 edges",
        ours,
        "NetworkX’s spring layout",
        theirs,
    )
    for work, doing in (("its frames", all_frames), ("its frames while a node is dragged", dragging)):
        timed = [frames.beside(peer, doing(scene_from(fields)))]
        frames.percentile_row(f"{work}, median", timed, 50)
        frames.percentile_row(f"{work}, 99th percentile", timed, 99)
