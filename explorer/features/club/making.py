"""The maker's state: a draft, what the search says of it, and the set that it is for."""

from collections import deque
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from explorer.board.editor import MOST_UNDOS
from explorer.board.scene import Scene
from explorer.board.square import Square
from explorer.errors import InputError
from explorer.features.club.attempt import AT_ONCE
from explorer.features.club.draft import Draft, Marker, Thing, draft_of, draft_of_scene
from explorer.features.club.kept_drafts import DraftFile, KeptDraft, read_drafts
from explorer.playback.picture import Caption, Picture, PuzzlePicture
from explorer.puzzles.answer import search_for
from explorer.puzzles.kept_sets import KeptSets
from explorer.puzzles.par import Par
from explorer.puzzles.puzzle import Goal, Puzzle, PuzzleSet
from explorer.puzzles.set_files import MAX_PUZZLES, MAX_TITLE, checked_title
from explorer.trace.work import FRAME_WORK, Task, work_on
from explorer.words import as_sentence, listed, say, shortened

LONGEST_DRAWN = 30  # moves


class Verdict:
    """What the search says of a draft, in words and on the board."""

    def __init__(self, draft: Draft) -> None:
        self.draft, self.ground = draft, draft.ground
        self.puzzle: Puzzle | None = None
        self.is_playable = False
        self.caption = Caption("Searching…")
        self._route: list[Square] = []
        self._attacked: list[Square] = []
        self._out_of_reach: list[Square] = []
        self._task = self._judge()
        work_on(self._task, AT_ONCE)

    def tick(self) -> bool:
        """Do a frame's share of the search, and return whether there is more to say."""
        before = self.caption
        work_on(self._task, 3 * FRAME_WORK)
        return self.caption != before

    def _say(self, headline: str, line: str) -> None:
        self.caption = Caption(headline, (line,))

    def _judge(self) -> Task:
        if lack := self.draft.lack():
            self._say("Set it up", lack)
            return
        try:
            self.puzzle = self.draft.puzzle()
        except InputError as error:
            self._say("Not a puzzle yet", as_sentence(str(error)))
            return
        search = search_for(self.puzzle)
        self._attacked = search.rules.attacked(search.rules.start.left)
        yield from search.task
        if isinstance(search, Par):
            yield from self._judge_par(search)
        elif search.route:
            self.is_playable = True
            self._say("It can be done", f"A tour from here visits all {len(search.route)} squares.")
        elif search.is_impossible:
            self._say("Impossible", "No tour starts from this square.")
        else:
            self._say("No tour was found", "Try another square to start from.")

    def _judge_par(self, par: Par) -> Task:
        if par.rules.flaw:
            self._say("Not a puzzle yet", as_sentence(par.rules.flaw))
        elif par.rules.is_tied_down:
            self._say("Impossible", "This piece cannot move, or its king would be in check. Click another.")
        elif par.moves is None and (lost := par.rules.out_of_reach()):
            scene, self._out_of_reach = par.rules.puzzle.scene, lost
            how = "safely reach" if scene.avoid_attacks else "reach"
            self._say(
                "Impossible", f"The {scene.piece.noun} can never {how} {listed([*map(scene.name, lost)], 4)}."
            )
        elif par.moves is None and par.rules.puzzle.scene.avoid_attacks:
            self._say("Impossible", "There is no safe way to do this.")
        elif par.moves is None:
            self._say("Impossible", "No legal moves can do this.")
        else:
            self.is_playable, headline = True, say("Par: {moves:# move|# moves}", moves=par.moves)
            self._route = [state.square for state in par.best_route()] if par.moves <= LONGEST_DRAWN else []
            self._say(headline, "Counting the best routes…")
            yield from par.count_routes()
            counted = "There {routes:is|are} {count} best {routes:route|routes}."
            self._say(headline, say(counted, routes=par.routes, count=shortened(par.routes or 0)))

    def picture(self) -> Picture:
        draft = self.draft
        figures = PuzzlePicture(
            mover=draft.mover,
            is_white=draft.is_white,
            men={square: man for square, man in draft.men if square != draft.mover},
            stars=draft.shown_stars,
            flag=draft.shown_flag,
            advice=self._route,
            attacked=self._attacked,
            crosses=self._out_of_reach,
        )
        return Picture(self.ground, puzzle=figures)


class Version(NamedTuple):
    """All that Undo brings back."""

    draft: Draft
    puzzle_set: PuzzleSet
    file: DraftFile  # a draft that replaces another has a new one, so that the other stays
    chosen: int | None = None  # the puzzle of the set that the draft began as


class Maker:
    """Each change is kept at once: the set in the list of sets, and the draft in a file of its own."""

    def __init__(self, sets: KeptSets) -> None:
        self._sets = sets
        self.version = Version(Draft(), self._empty_set(), DraftFile())
        self.past: deque[Version] = deque(maxlen=MOST_UNDOS)
        self.brush: Thing | None = None  # what a click on a square places
        self.verdict = Verdict(self.draft)
        self._last_typed: Version | None = None
        self._left_out: Puzzle | None = None
        self._deleted: set[Puzzle] = set()  # one may stay on the board, but is no unfinished puzzle
        self._has_warned = False  # that drafts cannot be kept

    @property
    def draft(self) -> Draft:
        return self.version.draft

    @property
    def puzzles(self) -> tuple[Puzzle, ...]:
        return self.version.puzzle_set.puzzles

    def _empty_set(self) -> PuzzleSet:
        return PuzzleSet(self._sets.new_title("My puzzles"), ())

    def begin(self, puzzle_set: PuzzleSet | None, number: int = 0) -> None:
        """Begin a new set, or change one of the user's own at this puzzle. An unfinished one comes first."""
        is_the_same = puzzle_set == self.version.puzzle_set or not (puzzle_set or self.puzzles)
        if is_the_same and self._is_unfinished:
            return
        self._sets.refresh()
        if puzzle_set and is_the_same:
            self.choose(number)
        elif kept := next((kept for kept in read_drafts() if self._set_of(kept) == puzzle_set), None):
            self.resume(kept)
        elif puzzle_set:
            self._begin_with(puzzle_set, number)
        elif self.puzzles:
            self._begin_at(Version(Draft(), self._empty_set(), DraftFile()))

    def begin_copy(self, puzzle_set: PuzzleSet, number: int) -> None:
        ending = ", copy" if puzzle_set in self._sets.own else ", my way"
        title = self._sets.new_title(puzzle_set.title[: MAX_TITLE - len(ending)].rstrip() + ending)
        self._begin_with(PuzzleSet(title, puzzle_set.puzzles), number)

    def _begin_with(self, puzzle_set: PuzzleSet, number: int) -> None:
        self._begin_at(Version(draft_of(puzzle_set.puzzles[number]), puzzle_set, DraftFile(), number))

    def _set_of(self, kept: KeptDraft) -> PuzzleSet | None:
        return next((own for own in self._sets.own if own.title == kept.title), None)

    def resume(self, kept: KeptDraft) -> None:
        """Take up a draft. It moves to a file of this window's, as another may be writing to the old one."""
        self._sets.refresh()
        self._begin_at(Version(kept.draft, self._set_of(kept) or PuzzleSet(kept.title, ()), DraftFile()))
        self.version.file.write(kept.draft, kept.title)
        with suppress(OSError):
            kept.path.unlink()

    def _begin_at(self, version: Version) -> None:
        self.past.clear()
        self.version, self.brush = version, None

    def _go_to(self, version: Version) -> None:
        if version != self.version:
            self.past.append(self.version)
            self._take(version)

    def _take(self, version: Version) -> None:
        before, self.version = self.version.puzzle_set, version
        if version.puzzle_set != before:
            self._sets.replace(before, version.puzzle_set)
        if not self._is_unfinished:
            version.file.delete()
            return
        try:
            version.file.write(version.draft, version.puzzle_set.title)
        except InputError as error:
            if not self._has_warned:
                self._has_warned = True
                raise InputError(f"this puzzle lasts only until the window closes: {error}") from None

    @property
    def _is_unfinished(self) -> bool:
        """Return whether the board holds anything that the set does not."""
        draft, chosen = self.draft, self.version.chosen
        if chosen is not None and draft == draft_of(self.puzzles[chosen]):
            return False
        with suppress(InputError):
            if not draft.lack() and draft.puzzle() in {*self.puzzles, *self._deleted}:
                return False
        return bool(draft.men or draft.stars or draft.flag or draft.blocks or draft.instruction)

    def keep(self) -> None:
        """List the copy of a set, which is not in the list until it is changed or played."""
        if self.puzzles and self.version.puzzle_set not in self._sets.all:
            self._sets.replace(None, self.version.puzzle_set)

    def leave_out(self) -> None:
        self._left_out = self.new_puzzle

    @property
    def has_loose_puzzle(self) -> bool:
        """Return whether the board holds a puzzle that the user has neither added nor chosen to leave out."""
        return self.new_puzzle not in (None, self._left_out)

    def undo(self) -> None:
        self._take(self.past.pop())

    def follow(self) -> None:
        if self.verdict.draft != self.draft.wordless:  # typing must not begin the search anew
            self.verdict = Verdict(self.draft.wordless)

    def change(self, draft: Draft) -> None:
        self._go_to(self.version._replace(draft=draft))

    def type_instruction(self, text: str) -> None:
        """One Undo takes back all that was typed in one go."""
        typed = self.version._replace(draft=replace(self.draft, instruction=text))
        if self.version is self._last_typed:
            self._take(typed)
        else:
            self._go_to(typed)
        self._last_typed = typed

    def choose_brush(self, thing: Thing | None) -> None:
        self.brush = thing

    def click(self, square: Square) -> None:
        """Paint with the brush, which takes its own kind off again. With none, choose the mover."""
        draft, there = self.draft, self.draft.thing_at(square)
        spares_the_man = isinstance(there, str) and self.brush not in (there, Marker.FLAG, Marker.ERASER)
        if self.brush is None or spares_the_man:
            self.change(draft.with_mover(square))
        else:
            self.change(draft.lifted(square) if there == self.brush else draft.placed(self.brush, square))

    def clear(self) -> None:
        empty = Draft(self.draft.size, goal=self._usual_goal, is_safe=self.draft.is_safe)
        self._go_to(self.version._replace(draft=empty, chosen=None))

    @property
    def _usual_goal(self) -> Goal:
        return Goal.STARS if self.draft.goal in (Goal.TOUR, Goal.IN_ORDER) else self.draft.goal

    def take_scene(self, scene: Scene) -> None:
        """Make a scene the draft, with the same goal, side and words."""
        if scene.own_graph:
            raise InputError("a puzzle needs a board, and this is a graph")
        draft = draft_of_scene(scene, self._usual_goal)
        is_safe = draft.is_safe or self.draft.is_safe
        draft = replace(
            draft, is_safe=is_safe, flipped=self.draft.flipped, instruction=self.draft.instruction
        )
        self._go_to(Version(draft, self.version.puzzle_set, DraftFile()))

    @property
    def new_puzzle(self) -> Puzzle | None:
        """Return the draft as a puzzle, if it is worth playing and the set lacks it."""
        if not (self.verdict.puzzle and self.verdict.is_playable):
            return None
        puzzle = replace(self.verdict.puzzle, instruction=self.draft.tidy_instruction)
        return None if puzzle in self.puzzles else puzzle

    @property
    def only_rewords(self) -> bool:
        """Return whether the board is still the chosen puzzle's, so that to add it would only repeat that."""
        chosen = self.version.chosen
        return chosen is not None and self.verdict.puzzle == self.puzzles[chosen].wordless

    def _set_puzzles(self, puzzles: list[Puzzle], chosen: int | None) -> None:
        puzzle_set = replace(self.version.puzzle_set, puzzles=tuple(puzzles))
        self._go_to(self.version._replace(puzzle_set=puzzle_set, chosen=chosen))

    def add(self) -> None:
        if len(self.puzzles) == MAX_PUZZLES:
            raise InputError(f"a set can have up to {MAX_PUZZLES} puzzles")
        if puzzle := self.new_puzzle:
            self._set_puzzles([*self.puzzles, puzzle], len(self.puzzles))

    def replace_chosen(self) -> None:
        puzzles, chosen = list(self.puzzles), self.version.chosen
        if chosen is not None and (puzzle := self.new_puzzle):
            puzzles[chosen] = puzzle
            self._set_puzzles(puzzles, chosen)

    def remove_chosen(self) -> None:
        self._delete_all_but([puzzle for at, puzzle in enumerate(self.puzzles) if at != self.version.chosen])

    def _delete_all_but(self, puzzles: list[Puzzle]) -> None:
        self._deleted.update(set(self.puzzles) - set(puzzles))
        self._set_puzzles(puzzles, None)
        self.leave_out()

    def move_chosen(self, by: int) -> None:
        puzzles, chosen = list(self.puzzles), self.version.chosen
        if chosen is not None:
            puzzles.insert(chosen + by, puzzles.pop(chosen))
            self._set_puzzles(puzzles, chosen + by)

    def choose(self, number: int) -> None:
        if self.only_rewords:  # a coach goes through a set like this, writing a line for each puzzle
            self.replace_chosen()
        self._go_to(Version(draft_of(self.puzzles[number]), self.version.puzzle_set, DraftFile(), number))

    def rename(self, text: str) -> None:
        renamed = PuzzleSet(checked_title(text), self.puzzles)
        self._go_to(self.version._replace(puzzle_set=renamed))

    def delete_set(self) -> None:
        self._delete_all_but([])
