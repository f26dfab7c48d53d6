"""A student's search beside that of the assignment's solution, on the same case."""

from threading import Lock

from explorer.board.graph import Side
from explorer.programs.assignments.own import Comparison, input_for
from explorer.programs.diagnosis.explaining import Explainer
from explorer.programs.diagnosis.landmarks import Landmarks
from explorer.programs.diagnosis.mistake import Flaw, Mistake, actor
from explorer.programs.diagnosis.suspicions import GridTruth, Oddity, SolutionTruth, best_entries, suspicions
from explorer.programs.following.boards import spellings_of
from explorer.programs.following.costs import count, summed_costs
from explorer.programs.following.follower import Follower, Following
from explorer.programs.following.grids import GridWorld, Ground
from explorer.programs.following.notes import MOST_PRINTED, Item
from explorer.programs.following.steps import Entry, Search
from explorer.programs.following.world import Followed, Spelling
from explorer.programs.solver import Solver

_one_at_a_time = Lock()  # a class is marked in several threads, and the solution has one room
UNLIKE = "Its search is too different from the solution’s to compare the two."
NO_SOLUTION = "Step through its search to see why. There is no solution here to compare it with."
SAME_SEARCH = (
    "Comparing its search with the solution’s shows no wrong step. Look at how it works out its answer."
)


def first_difference(
    ours: Following, solution: Solver | None, verdict: Comparison, landmarks: Landmarks
) -> tuple[tuple[Mistake, int] | None, str]:
    """Returns the mistake with the number of its search, or else why there is none to show."""
    if not ours.searches:
        return None, "Its search could not be followed."
    if not solution:
        mistake = _wrong_order(ours.searches[0], verdict, landmarks) if len(ours.searches) == 1 else None
        return mistake and (mistake, 0), NO_SOLUTION
    given = input_for(verdict.case, solution)
    with _one_at_a_time:
        theirs = Follower().follow(solution, given, solution.run_on(given, MOST_PRINTED))
    if len(ours.searches) != len(theirs.searches):
        return (
            None,
            UNLIKE if theirs.searches else "The solution’s search could not be followed on this input.",
        )
    for number, (followed, right) in enumerate(zip(ours.searches, theirs.searches, strict=True)):
        if miscount := _wrong_cost(followed, right):
            return (miscount, number), ""
        if not (shared := _in_the_world_of(right, followed)):
            return None, UNLIKE
        ours.searches[number], search = shared, shared.search
        broken_off = _unfinished(right.search, Landmarks(solution.source))
        truth = SolutionTruth(right, broken_off, search, _depths_matter(search, right, verdict))
        has_run_out = not (search.is_cut or search.is_recursive) and all(
            each.taken_at for each in search.entries
        )
        is_short = has_run_out and search.steps[-1].taken.square != right.search.steps[-1].taken.square
        for suspicion in suspicions(shared, truth, set() if is_short else _unfinished(search, landmarks)):
            return (Explainer(shared, landmarks, truth).explain(suspicion), number), ""
    return None, SAME_SEARCH


def _wrong_order(followed: Followed, verdict: Comparison, landmarks: Landmarks) -> Mistake | None:
    """Returns the first depth that is too high, if its own moves in the right order give the right answer."""
    search, world = followed
    is_plain = not (
        search.counts_costs or any(entry.others or entry.side is Side.END for entry in search.entries)
    )
    if not (isinstance(world, GridWorld) and is_plain) or any(start.added_at for start in search.starts):
        return None
    truth, last = GridTruth(search, world), search.steps[-1]
    answers = [
        ([str(entry.depth + more)], [str(truth.depth(entry.side, entry.square) + more)])
        for entry in (last.taken, *last.added)
        for more in (0, 1)
    ]
    if (verdict.got.split(), verdict.case.expected.split()) not in answers:
        return None
    too_deep = (each for each in suspicions(followed, truth, set()) if each.oddity is Oddity.TOO_DEEP)
    return next(map(Explainer(followed, landmarks, truth).explain, too_deep), None)


def _wrong_cost(followed: Followed, right: Followed) -> Mistake | None:
    """Returns the first move that it gives another cost than the number on its square."""
    (search, world), theirs = followed, right.world
    if not (isinstance(world, GridWorld) and isinstance(theirs, GridWorld) and theirs.has_costs):
        return None
    for entry in search.entries if search.counts_costs and not world.has_costs else ():
        parent = entry.parent
        if parent and (weight := theirs.weight(parent, entry)) not in (
            None,
            rise := entry.depth - parent.depth,
        ):
            headline = f"{world.name(entry.square)} costs {weight}, not {rise}"
            before = f"{parent.depth} at {world.name(parent.square)}"
            reason = f"{actor(entry.line)} adds it with the cost {entry.depth}, after {before}."
            advice = "A step costs the number on the square that it enters."
            mistake = Mistake(
                Flaw.MISCOUNT, headline, reason, advice, entry.added_at, entry.square, entry.line
            )
            return mistake._replace(source=parent.square, depth=entry.depth)
    return None


def _unfinished(search: Search, landmarks: Landmarks) -> set[Entry]:
    """Returns the last take, or the last calls, unless it has surely gone on until nothing was left."""
    line, last = search.line(search.steps[-1]), set(search.in_hand)
    if search.is_recursive:
        return last if search.is_cut or landmarks.answers_early(line) else set()
    is_left = search.is_cut or not line or not all(entry.taken_at for entry in search.entries)
    return last if is_left or landmarks.may_leave_the_loop(line, search.result_line) else set()


def _in_the_world_of(right: Followed, followed: Followed) -> Followed | None:
    """Returns our search with the solution's walls and costs, if it begins where the solution has been."""
    (search, world), theirs, reached = followed, right.world, best_entries(right.search)
    if isinstance(theirs, GridWorld) and not isinstance(world, GridWorld):
        if not (spelling := _spelling_on(theirs, right.search.steps[0].taken.square, search)):
            return None
        world = GridWorld(Ground(theirs.block, spelling), search, [])
    if isinstance(theirs, GridWorld) and isinstance(world, GridWorld):
        if world.size != theirs.size:
            return None
        world.put_walls(theirs.walls | (world.walls - set(map(theirs.block.sign, reached))))
        if theirs.has_costs and not world.has_costs:
            count(search, summed_costs(search, theirs.weight, right.search.entries[0].depth)[0])
    starts = {entry.square for entry in search.starts}
    return Followed(search, world) if world.kind == theirs.kind and not starts.isdisjoint(reached) else None


def _spelling_on(grid: GridWorld, start: Item, search: Search) -> Spelling | None:
    """Spells out a search that has no grid of its own, if most of it then lies on this one's floor."""
    items, closed = [entry.item for entry in search.entries[:200]], (None, *grid.walls)
    ways = spellings_of(start, search.steps[0].taken.item, grid.size.width)
    hits = {
        way: sum(grid.block.sign(way.square(item) or (-1, -1)) not in closed for item in items)
        for way in ways
    }
    best = max(hits, key=hits.__getitem__, default=None)
    return best if best and 2 * hits[best] > len(items) and best.spell_out(search) else None


def _depths_matter(search: Search, right: Followed, verdict: Comparison) -> bool:
    """Returns whether the answer is a depth. To count islands, any way to a square will do."""
    starts = [{entry.square for entry in each.starts} for each in (search, right.search)]
    if starts[0] != starts[1]:
        return False
    if search.counts_costs or right.search.counts_costs:
        return search.counts_costs == right.search.counts_costs
    if any(start.added_at for start in right.search.starts):
        return False
    ours, wanted, got = best_entries(search), set(verdict.case.expected.split()), set(verdict.got.split())
    return any(
        square in ours
        and ours[square].depth != entry.depth
        and any(
            str(entry.depth + more) in wanted and str(ours[square].depth + more) in got for more in (0, 1)
        )
        for square, entry in best_entries(right.search).items()
    )
