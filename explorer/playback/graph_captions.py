"""What one step does on a teacher's graph, with its arithmetic; and what is said of estimates."""

from explorer.board.graph import Node, Side
from explorer.board.own_graph import NO_WAY, OwnGraph
from explorer.board.scene import Scene
from explorer.playback.picture import Caption
from explorer.playback.pointing import neighbours_tried, tries_moves
from explorer.solver.searches import Frontier, Search
from explorer.trace.snapshot import Entry, Snapshot
from explorer.words import in_words, say

MOST_SUMS = 3  # sentences with a sum of their own


def too_high(scene: Scene, search: Search) -> dict[Node, tuple[int, int]]:
    """Return each node whose estimate is above its true cost to the end, with both."""
    graph = scene.own_graph
    if not (graph and scene.end and search.estimator):
        return {}
    end = graph.node_at(scene.end)
    pairs = enumerate(zip(search.estimator(graph, end).tolist(), graph.costs_to(end).tolist(), strict=True))
    return {node: (estimate, truth) for node, (estimate, truth) in pairs if NO_WAY != truth < estimate}


def estimate_warning(scene: Scene, search: Search) -> str:
    """Return which estimates are too high, or nothing."""
    graph, wrong = scene.graph, too_high(scene, search)
    if len(wrong) != 1:
        names = in_words(list(map(graph.name, wrong)))
        return f"The estimates at {names} are too high: each is above the true cost." if wrong else ""
    ((node, costs),) = wrong.items()
    estimate, truth = map(graph.written, costs)
    return (
        f"The estimate at {graph.name(node)} is too high: it says {estimate}, and the true cost is {truth}."
    )


def node_caption(snapshot: Snapshot, entry: Entry) -> Caption:
    graph, search = snapshot.graph, snapshot.search
    name, so_far = graph.name(entry.node), graph.written(entry.depth)
    if entry.is_stale:
        why = f"{name} was added twice, and has already been taken."
        if search.counts_costs:
            why = f"It says {so_far}, but {name} was already taken at a shorter distance."
        return Caption(f"Skip the old entry for {name}", (why, "Nothing changes."))
    if search.counts_costs and search.estimator:
        total = graph.written(entry.depth + entry.estimate)
        headline = f"Take {name}: {so_far} + {graph.written(entry.estimate)} = {total}"
    elif search.counts_costs:
        headline = f"Take {name}: distance {so_far}"
    elif search.estimator:
        headline = f"Take {name}: estimate {graph.written(entry.estimate)}"
    elif search.frontier is Frontier.STACK:
        headline = f"Take {name} from the stack"
    else:
        headline = f"Take {name} from the queue"
    if not tries_moves(snapshot):
        return Caption(headline, (f"{name} is the end, so the search stops.",))
    lines = _sums(snapshot, entry) if search.counts_costs else _joinings(snapshot)
    return Caption(headline, tuple(lines) or (f"No edge leads on from {name}.",))


def _sums(snapshot: Snapshot, entry: Entry) -> list[str]:
    """Return a sentence for each distance that is lowered, found or left, with the sum behind it."""
    graph, searched, written = snapshot.graph, snapshot.sides[Side.START], snapshot.graph.written
    added = {new.node: new for new in snapshot.added_entries}
    lowered, found, kept, done = list[str](), list[str](), list[str](), list[str]()
    for node in neighbours_tried(snapshot):
        name, weight, history = graph.name(node), graph.cost(entry.node, node), searched.history(node)
        sums = f"{written(entry.depth)} + {written(weight)} = {written(entry.depth + weight)}"
        through = f"Through {graph.name(entry.node)}, {name} costs {sums}"
        if (new := added.get(node)) and new.earlier_depth is not None:
            lowered.append(f"{through}, which beats {written(new.earlier_depth)}.")
            if searched.take_number(history[-2]):  # estimates can make that happen
                lowered.append(f"{name} was already done, but must now be taken again.")
        elif new:
            found.append(f"{name} is reached for the first time: {sums}.")
        elif history and searched.take_number(history[-1]):
            done.append(name)
        elif history:
            kept.append(f"{through}, which does not beat {written(history[-1].depth)}.")
    sentences = [*lowered, *found, *kept]
    if len(sentences) > MOST_SUMS:
        more = say("It tries {more:# more edge|# more edges}.", more=len(sentences) - MOST_SUMS)
        return [*sentences[:MOST_SUMS], more]
    if done:
        sentence = "{names} {count:is done, so it stays as it is|are done, so they stay as they are}."
        sentences.append(say(sentence, names=in_words(done), count=len(done)))
    return sentences


def _joinings(snapshot: Snapshot) -> list[str]:
    graph, frontier, entries = snapshot.graph, snapshot.search.frontier, snapshot.added_entries
    added = sorted(entry.node for entry in entries)
    names = list(map(graph.name, added))
    passed = [graph.name(node) for node in neighbours_tried(snapshot) if node not in added]
    sentences = []
    if names and frontier is Frontier.STACK:
        sentence = "{names} {count:goes on the stack|go on the stack, with {first} on top}."
        sentences.append(say(sentence, names=in_words(names), count=len(names), first=names[0]))
    elif names and frontier is Frontier.QUEUE:
        sentence = "{names} {count:joins|join} the queue, at {before} + 1 = {depth:# move|# moves}."
        depth = entries[0].depth
        sentences.append(
            say(sentence, names=in_words(names), count=len(names), before=depth - 1, depth=depth)
        )
    elif names:
        guesses = [f"{graph.name(entry.node)} ({graph.written(entry.estimate)})" for entry in entries]
        sentence = "{names} {count:is added, with its estimate|are added, with their estimates}."
        sentences.append(say(sentence, names=in_words(guesses), count=len(names)))
    if passed:
        sentence = "{names} {count:has|have} already been visited."
        sentences.append(say(sentence, names=in_words(passed), count=len(passed)))
    if snapshot.two_sided and (shared := set(added) & set(snapshot.meeting.cells.tolist())):
        sentences.append(f"Both sides have reached {in_words(list(map(graph.name, sorted(shared))))}.")
    return sentences


def traversal_caption(result: Snapshot, graph: OwnGraph) -> Caption:
    """Return the result of a search with no end."""
    searched, start = result.sides[Side.START], result.origin_name(Side.START)
    order = in_words(list(map(graph.name, searched.taken_nodes.tolist())), 16)
    missed = [vertex.name for node, vertex in enumerate(graph.vertices) if not searched.history(node)]
    rest = f"There is no route to {in_words(missed)}." if missed else "Every node is reached."
    headline = f"Lowest costs from {start}" if result.search.counts_costs else f"All nodes from {start}"
    return Caption(headline, (f"They were taken in the order {order}.", rest), is_result=True)
