"""A seeded user who does anything at all, and what must hold whatever they do.

For a long run: python -m tests.random_user EVENTS [FIRST_SEED]
"""

import os
import re
import shutil
import sys
import tempfile
import time
from collections import Counter
from fractions import Fraction
from functools import lru_cache
from heapq import heappop, heappush
from itertools import pairwise
from pathlib import Path
from random import Random
from unittest.mock import patch

import numpy as np
import pygame

from explorer.app import chooser
from explorer.board.scene import Scene
from explorer.formats.scenes import format_scene, scene_from
from explorer.formats.settings import TEXT_SIZES
from explorer.playback.pointing import open_landings
from explorer.puzzles.set_files import fields_of
from explorer.solver.searches import Promise
from explorer.ui.controls.board_control import BoardWidget
from explorer.ui.controls.graph_widget import GraphWidget
from tests import graph_oracle, oracle
from tests.formats.samples import GAME, lesson_text, sample
from tests.programs.library import BFS, MAZE, OPEN_ROOM, OTHERS
from tests.puzzle_oracle import KINDS, Reference
from tests.strategies import costs_of, rules_of
from tests.support import ROOT
from tests.user import KEYS, User

EVENTS_A_USER = 2000
TEXTS = [*"0123456789", "a1", "h8", "e4", "4,3", "12", "30", "-1", "1,3", "", "é", "骑士", "\0", "\ud800"]
TEXTS += ["\u200b", "9" * 300, "２", "²", "12x5", "3x40", "999", "S.#\n.5E", "010\n000"]
TEXTS += ["7N/8/8/3q4/8/8/8/8", "8/8/8/8/8/8/8/8 b", "1 8 0 0 7 0", "name.json", sample("codes.txt")]
LETTERS = "      aabcdefghhhijklmnopqrstuuvwwxxyz111122334455<>[]+-0?."
SIZES = [(1, 1), (1, 700), (900, 1), (37, 23), (320, 200), (640, 480), (640, 480), (800, 600), (1024, 768)]
FILES = {
    "position.fen": "r1bqkb1r/pppp1ppp/2n2n2/4p3/4P3/2N2N2/PPPP1PPP/R1BQKB1R w KQkq - 4 4",
    "judge.in": "4\n8\n0 0\n7 0\n40\n0 0\n30 5\n1\n0 0\n0 0\n9999\n0 0\n1 1\n",
    "scene.json": '{"format": "knight-explorer scene", "version": 1, "size": 3, "start": "a1", "end": "b2"}',
    "king.json": '{"format": "knight-explorer scene", "version": 1, "size": 60, "piece": "king"}',
    "large.json": format_scene(Scene(2000, start=(9, 9), end=(4, 40))),
    "newer.json": '{"format": "knight-explorer scene", "version": 9}',
    "broken.toml": "version = 1\n[[step",
    "empty.txt": "",
    "maze.txt": "%%%%%%%\n%P  % %\n% %   %\n%   %.%\n%%%%%%%\n",
    "marsh.txt": "K11551\n15995H\n11#111\n",
    "costs.csv": "S;12;5;1\n999;1;2;1\n3;1;40;E\n",
    "bits.txt": "S0100\n01010\n0000E\n",
    "town.txt": graph_oracle.TOWN,
    "ways.json": format_scene(
        scene_from({"graph": "A->B 0\nB->A 2.5\nB-Home 1\nZ", "start": "A", "end": "Home"})
    ),
    "letter.txt": "Dear class,\nsee you on Monday.",
    "queen.json": format_scene(
        scene_from({"size": "9x6", "piece": "queen", "start": "a1", "end": "i5", "search": "dfs"})
    ),
    "aim.json": format_scene(scene_from({"start": "a1", "end": "g4", "search": "astar"})),
    "club.pgn": GAME,
    "broken.pgn": '[FEN "8/8"]\n1. e4 *\n[Event "B"]\n1. e4 Ke6',
    "chat.txt": sample("codes.txt") + "KNX1-CUT\nKNX1-SHORT",
    "week.json": sample("puzzles.json"),
    "solver.py": BFS,
    "maze.py": MAZE,
    "room.in": OPEN_ROOM,
    "search.py": OTHERS["function that marks when it takes"],
    "own.toml": lesson_text(
        {"scene": {"file": "maze.txt"}, "ask": "choice", "question": "?", "choices": ["a", "b"], "right": 1},
        version=2,
    ),
}


@lru_cache(maxsize=16)
def ground(scene):
    jumps, walls = rules_of(scene)
    men = {at for at, _ in scene.position.men} - {scene.start, scene.end} if scene.position else set()
    return jumps, walls | men, scene.attacked


def moves_from(scene, square):
    """A slider passes an attacked square."""
    jumps, walls, attacked = ground(scene)
    return [it for it in oracle.neighbours(scene.size, square, jumps, walls) if it not in attacked]


@lru_cache(maxsize=256)
def least_cost(scene):
    costs, done, waiting = costs_of(scene), set(), [(0, scene.start)]
    while waiting:
        cost, square = heappop(waiting)
        if square == scene.end:
            return cost
        for landing in set(moves_from(scene, square)) - done:
            done.add(landing)
            heappush(waiting, (cost + costs.get(landing, 1), landing))
    return None


@lru_cache(maxsize=256)
def true_answer(scene):
    """By a plain BFS, which stops at the end's layer so that the largest board is affordable."""
    layer, seen, moves = {scene.start: 1}, {scene.start}, 0
    while layer and scene.end not in layer:
        following = Counter()
        for square, routes in layer.items():
            for landing in moves_from(scene, square):
                if landing not in seen:
                    following[landing] += routes
        layer, moves = following, moves + 1
        seen.update(layer)
    return (moves, layer[scene.end]) if layer else (None, 0)


@lru_cache(maxsize=256)
def reference_par(puzzle):
    scene = puzzle.scene
    is_chess = scene.size.is_square and scene.size.width <= 8 and scene.piece.name in KINDS
    return Reference(fields_of(puzzle)).solve()[0] if is_chess and len(puzzle.targets) < 7 else "unknown"


class RandomUser(User):
    def __init__(self, seed, folder):
        super().__init__(window_size=(800, 600))
        self.random, self.events, self.checked = Random(seed), 0, Counter()
        self.app.workspace.remember(text_size=list(TEXT_SIZES)[seed % len(TEXT_SIZES)])
        for name, text in FILES.items():
            (folder / name).write_text(text, encoding="utf-8")
        self.paths = [folder / name for name in (*FILES, "missing.json", ".")]
        self.graphs = [folder / name for name in ("town.txt", "ways.json")] * (seed % 4 == 3)  # to keep to
        # Not the usual copy2, which Wine 8 lacks the call for.
        lessons = shutil.copytree(ROOT / "assets/lessons", folder / "lessons", copy_function=shutil.copyfile)
        self.paths += sorted(lessons.glob("*.toml"))

    def send(self, kind, **attributes):
        """One event, and then a whole frame."""
        self.app.handle(pygame.Event(kind, attributes))
        self.events += 1
        if self.app.screen.your_code.state.is_busy:
            time.sleep(0.01)  # or no program would ever be done before the next click
        self.app.tick(self.random.choice((0.0, 0.016, 0.1, 0.1, 1.0)))
        if self.app.changed:
            self.app.draw(None)
            self.check([line.text for line in self.written()])

    def check(self, lines):
        app, tab = self.app, self.app.screen.tab
        assert len(app.workspace.dialogs) < 5
        for widgets in app.layout():
            ids = [widget.id for widget in widgets if widget.command]
            assert len(set(ids)) == len(ids)
        assert app.workspace.editor.dragging <= bool(app.input.held)
        if tab.name in ("Explore", "Compare"):
            assert tab.scene == self.scene
            (self.check_graph if self.scene.own_graph else self.check_claims)(tab, lines)
        if tab.name == "Your code" and tab.state.replay:
            recording = tab.state.replay.recording
            assert not recording.scenario or recording.scenario.moves == true_answer(self.scene)[0]
            assert not (recording.scenario and recording.mistake and tab.state.program.text == BFS)
            self.checked["programs"] += 1
        if tab.puzzle_set:
            self.check_par(tab, lines)

    def check_par(self, tab, lines):
        puzzle = tab.state.verdict.puzzle if tab is self.app.screen.maker else tab.state.attempt.puzzle
        claim = re.search(
            r"Par: (\d+)|can be done in (\d+)|(\d+) moves?. No way is|Impossible", " ".join(lines)
        )
        if claim and (least := reference_par(puzzle)) != "unknown":
            assert least == next((int(it) for it in claim.groups() if it), None)
            self.checked["pars"] += 1

    def check_graph(self, tab, lines):
        scene, claim = (
            self.scene,
            re.search(r"the best costs (\d+(?:\.\d+)?)|(The cheapest route)", " ".join(lines)),
        )
        assert "must have been changed" not in " ".join(lines)
        if claim and (claim[1] or tab.name == "Explore"):
            edges, start, end = (
                graph_oracle.adjacency_of(scene.own_graph),
                *map(scene.name, (scene.start, scene.end)),
            )
            said = claim[1] or scene.own_graph.written(tab.state.routes.cost)
            assert Fraction(said) == graph_oracle.best_first(edges, start, end)[1][end]
            self.checked["graphs"] += 1

    def check_claims(self, tab, lines):
        scene, title = self.scene, self.app.title
        searches = tab.state.searches if tab.name == "Compare" else [tab.state.search]
        fewest = {Promise.FEWEST_MOVES} if scene.costs else {Promise.FEWEST_MOVES, Promise.LEAST_COST}
        find_fewest = all(search.promise in fewest for search in searches)
        if count := re.search(r": (?:(\d+) moves?|no route) ·", title):
            assert bool(count[1]) == (true_answer(scene)[0] is not None)
            if find_fewest or tab.name == "Compare":
                assert (int(count[1]) if count[1] else None) == true_answer(scene)[0]
            self.checked["titles"] += 1
        for line in lines:
            if count := re.fullmatch(r"(?:(\d+) moves?(?:, cost ([\d,]+))?|No route)( · .*)?", line):
                moves, least = int(count[1]) if count[1] else None, true_answer(scene)[0]
                assert moves == least or (not find_fewest and moves > least)
                if count[2] and all(search.promise is Promise.LEAST_COST for search in searches):
                    assert int(count[2].replace(",", "")) == least_cost(scene)
                    self.checked["costs"] += 1
                self.checked["counts"] += 1
            if count := re.search(r"(but|moves:|cost) ([\d,]+) will do", line):
                best = least_cost(scene) if count[1] == "cost" else true_answer(scene)[0]
                assert int(count[2].replace(",", "")) == best
                self.checked["verdicts"] += 1
            if count := re.fullmatch(r"Route [\d,]+ of ([\d,]+)", line):
                assert int(count[1].replace(",", "")) == true_answer(scene)[1]
                self.checked["route counts"] += 1
        for routes in [tab.state.routes] if tab.name == "Explore" and tab.state.routes else ():
            assert len(routes.route) > 60 or all(b in moves_from(scene, a) for a, b in pairwise(routes.route))

    def somewhere(self):
        app, random = self.app, self.random
        controls = [widget for widget in app.layout()[-1] if widget.command]
        boards = [widget for widget in controls if isinstance(widget, BoardWidget | GraphWidget)]
        if boards and isinstance(board := boards[0], GraphWidget) and random.random() < 0.4:
            places = [vertex.place for vertex in board.view.graph.vertices] or [(600, 450)]
            return tuple(map(int, board.view.centre(random.choice(places))))
        if controls and random.random() < 0.9:
            rect = random.choice(boards if boards and random.random() < 0.5 else controls).rect
            spot = random.uniform(rect.x, rect.right), random.uniform(rect.y, rect.bottom)
            return tuple(int(along * app.workspace.scale) for along in spot)
        return tuple(random.randint(-20, along + 20) for along in app.size)

    def act(self):
        random = self.random
        if self.graphs and not self.app.screen.tab.board.shows_a_graph and random.random() < 0.1:
            self.drop(random.choice(self.graphs))
        kind = random.choices(
            ["click", "drag", "stray", "letter", "key", "text", "wheel", "resize", "drop", "jump"],
            [26, 6, 5, 22, 25, 6, 4, 0.7, 1.6, 3],
        )[0]
        if kind in ("click", "drag"):
            position, button = self.somewhere(), random.choice((1, 1, 1, 1, 1, 1, 2, 3, 4))
            self.down(position, button)
            if random.random() < 0.1:
                self.up()
                self.send(pygame.MOUSEBUTTONDOWN, pos=position, button=button, clicks=2)
            for _ in range(random.randint(1, 4) * (kind == "drag")):
                self.point(self.somewhere())
            self.up()
        elif kind == "stray":  # a press with no release, or the reverse
            random.choice((self.down, self.point, self.hover, lambda _: self.up()))(self.somewhere())
        elif kind == "letter":
            code = ord(random.choice(LETTERS))
            for _ in range(random.choice((1, 1, 1, 1, 3))):  # now and then it is held down
                self.send(pygame.KEYDOWN, key=code, scancode=code, mod=0)
            self.send(pygame.KEYUP, key=code, scancode=code, mod=0)
        elif kind == "key":
            named = [*KEYS.values(), *(KEYS[name] for name in ("End", "Enter", "PageDown", "Esc") * 2)]
            key, mod = random.choice(named), random.choice((0, 0, 0, 0, pygame.KMOD_SHIFT, pygame.KMOD_CTRL))
            if random.random() < 0.2:
                pygame.scrap.put_text(random.choice(TEXTS[-7:]))
                key, mod = ord(random.choice("zzzyyvvosefdtnrabgjklmmp")), pygame.KMOD_CTRL
            self.send(pygame.KEYDOWN, key=key, mod=mod)
        elif kind == "text":
            if random.random() < 0.2:
                self.send(pygame.TEXTEDITING, text=random.choice(TEXTS))
            self.type(random.choice(TEXTS))
        elif kind == "wheel":
            self.wheel(self.somewhere(), random.choice((1, 1, -1, 3, -5, 0, 1000)))
        elif kind == "resize":
            self.window.size = random.choice(SIZES[5:] if min(self.app.size) < 200 else SIZES)
            self.app.resize(self.window.get_surface().size)
            self.send(pygame.WINDOWEXPOSED)
        elif kind == "drop":
            self.drop(random.choice(self.paths))
        elif self.app.screen.tab.puzzle_set and self.app.screen.tab is self.app.screen.puzzles:
            attempt = self.app.screen.tab.state.attempt  # a few legal moves, and the last one if it can be
            for _ in range(3):
                moves = attempt.rules.next_states(attempt.state)
                for state in sorted(moves, key=lambda it: (len(it.left), random.random()))[
                    : bool(self.views)
                ]:
                    self.click(tuple(map(int, self.view.centre(state.square))))
        elif route := self.app.screen.tab.slide().pictures[0].route:  # a legal move, to answer a lesson
            for square in open_landings(route.graph, route[-1]):
                if random.random() < 0.4 and self.views:
                    self.click(tuple(map(int, self.view.centre(square))))


def run(seed, events=EVENTS_A_USER):
    """One user, in a folder of their own, outside which nothing gets written."""
    with tempfile.TemporaryDirectory() as name:
        folder, enter = Path(name).resolve() / "own", chooser.Chooser._enter  # its marks would go beside it
        folder.mkdir()

        def submit(dialog, submit=chooser.Chooser._submit):
            dialog.name = re.sub(r"[/\\~]", "", dialog.name)
            submit(dialog)

        with (
            patch.dict(os.environ, KNIGHT_EXPLORER_HOME=str(folder / "home")),
            patch.object(chooser.Chooser, "_enter", lambda dialog, _: enter(dialog, folder)),
            patch.object(chooser.Chooser, "_submit", submit),
            patch.object(np.random, "default_rng", lambda rng=np.random.default_rng(seed): rng),  # noqa: B008
        ):
            user = RandomUser(seed, folder)
            while user.events < events:
                user.act()
            user.app.screen.close()
            user.app.recent.close()
    return user.checked + Counter(events=user.events)


if __name__ == "__main__":
    os.environ["SDL_VIDEODRIVER"] = "dummy"
    totals, seed = Counter(), int(sys.argv[2]) if len(sys.argv) > 2 else 0
    while totals["events"] < int(sys.argv[1]):
        print(f"seed {seed}, after {dict(totals)}", flush=True)
        totals += run(seed)
        seed += 1
    print(f"no fault in {dict(totals)}")
