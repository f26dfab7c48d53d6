"""Marks in the shape of Gradescope's results.json."""

from explorer.features.grading.marks import Marks
from explorer.features.grading.report import WatchCommand, label_advice, marks_report


def results(marks: Marks, timeout: float, watch: WatchCommand) -> dict[str, object]:
    """Gradescope lets some HTML through unless it is told that the output is text."""
    tests = [_test(it.round.name, it.marks, it.round.weight, it.is_clean, it.remark) for it in marks.rounds]
    if marks.label:
        tests.append(
            _test("only numbers in the output", -marks.lost_for_labels, 0, False, label_advice(marks))
        )
    return {
        "score": marks.score,
        "output": marks_report(marks, timeout, watch),
        **dict.fromkeys(("output_format", "test_output_format", "test_name_format"), "text"),
        "tests": tests,
    }


def _test(name: str, score: int, most: int, has_passed: bool, output: str) -> dict[str, object]:
    status = "passed" if has_passed else "failed"
    return {"name": name, "score": score, "max_score": most, "status": status, "output": output}
