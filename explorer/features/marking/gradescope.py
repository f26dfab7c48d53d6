"""Marks in the shape of Gradescope's results.json."""

from explorer.features.marking.marks import Marks
from explorer.features.marking.report import WatchCommand, marks_report
from explorer.words import as_sentence

# Gradescope lets some HTML through unless it is told that the output is text.
_AS_TEXT = dict.fromkeys(("output_format", "test_output_format", "test_name_format"), "text")


def results(marks: Marks, watch: WatchCommand) -> dict[str, object]:
    tests = [_test(it.name, it.marks, it.weight, it.is_clean, it.remark) for it in marks.rounds]
    tests += [_test(heading, change, 0, change > 0, "") for heading, change in marks.adjustments.items()]
    return {"score": marks.score, "output": marks_report(marks, watch), **_AS_TEXT, "tests": tests}


def no_results(reason: str) -> dict[str, object]:
    return {"score": None, "output": f"Not marked. {as_sentence(reason)}", **_AS_TEXT, "tests": []}


def _test(name: str, score: float, most: float, has_passed: bool, output: str) -> dict[str, object]:
    status = "passed" if has_passed else "failed"
    return {
        "name": name,
        "score": round(score, 2),
        "max_score": round(most, 2),
        "status": status,
        "output": output,
    }
