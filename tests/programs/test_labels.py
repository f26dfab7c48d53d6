import pytest

from explorer.programs.labels import without_labels


@pytest.mark.parametrize(
    "lines",
    [
        ["Case #1: 5", "Case #2: 28"],
        ["5 moves from (0, 0)", "28 moves from (1, 1)"],
        ["From (0,0) to (7,0) takes 5 moves.", "From (0,0) to (30,50) takes 28 moves."],
        ["Scenario #1:", "5", "Scenario #2:", "28"],
        ["Test 1", "answer=5", "Test 2", "answer=28"],
        ["How many? Size (4-300): x1 y1: 5", "Size (4-300): x1 y1: 28", "Bye"],
        ["5 28"],
        ["[5, 28]"],
        ["5.0", "28.0"],
        ["最少5步", "最少28步"],
    ],
)
def test_the_numbers_are_found(lines):
    assert without_labels(lines, [5, 28]) == [5, 28]


def test_wrong_numbers_stay_wrong():
    assert without_labels(["Case 1: -5", "Case 2: 27"], [5, 28]) == [-5, 27]
    assert without_labels(["1 2 3 4 5", "26 27 28 29"], [3, 28]) == [5, 29]
    assert without_labels(["5.5"], [5]) is without_labels(["None"], [5]) is None
