"""What a puzzle asks, in words that a child can read."""

from explorer.puzzles.puzzle import Goal, Puzzle

AIMS = {
    Goal.FLAG: "Go to the flag",
    Goal.STARS: "Collect every star",
    Goal.CAPTURE_ALL: "Capture them all",
    Goal.CHECK: "Give check",
    Goal.IN_ORDER: "Follow the flag",
    Goal.TOUR: "Visit every square",
}
STAY_SAFE = "Never land where you can be taken."


def conditions(puzzle: Puzzle) -> list[str]:
    """What a player must know besides the aim."""
    lines = [STAY_SAFE] if puzzle.scene.avoid_attacks else []
    if not lines and puzzle.enemies and (puzzle.moves_king or puzzle.own_kings):
        lines.append("Keep your king out of check.")
    if puzzle.enemies.keys() - {*puzzle.kings, *puzzle.targets}:
        lines.append(
            "Capture only to give check." if puzzle.goal is Goal.CHECK else "Do not capture on the way."
        )
    if puzzle.goal is Goal.CAPTURE_ALL and puzzle.kings:
        lines.append("Leave only the king.")
    if puzzle.goal is Goal.TOUR:
        lines.append("Land on each square only once.")
    return lines
