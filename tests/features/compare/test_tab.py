from explorer.board.pieces import PIECES
from explorer.board.scene import Scene
from explorer.features.lessons.scenes import counterexample
from tests import oracle
from tests.user import User
from tests.view.test_board import numbers_on


def test_compare_finishes_the_smaller_job_first_and_says_when_both_ends_lose():
    user = User(size=100, start="0,0", end="30,50")
    user.click("Compare")
    user.wait_for(lambda: "has finished" in user.text)
    assert "“BFS from the start” has finished" in user.text
    assert user.title == "Knight Explorer"
    assert user.result() == "(0, 0) → (30, 50): 28 moves"
    assert "both ends loses here. “BFS from the start” reached 2,759 squares: 83% of the 3,338" in user.text


def test_compare_stays_editable_and_labels_the_faulty_search():
    user = User(size=5, piece="king")
    user.click("Compare", "a1", "e1", "Search on the left", "Faulty")
    assert user.result() == "a1 → e1: 4 moves"
    assert "The faulty search" in user.text
    user.press("Z")
    user.type("1025")
    user.press("Enter")
    assert "up to 1024 × 1024" in user.text


def test_the_verdict_names_the_winner_and_says_when_the_faulty_search_is_wrong():
    user = User(start="a1", end="h8")
    user.press("2")
    user.result()
    assert "“From both ends” reached 50 squares: 78% of the 64" in user.text and "lose" not in user.text
    scene = counterexample(Scene(5, PIECES["king"]))
    least, user = oracle.moves(5, scene.start, scene.end, oracle.KING), User(scene)
    user.click("Compare", "Search on the right", "Faulty")
    user.result()
    assert f"wrong here: it says {least + 1} moves, but the answer is {least}." in user.text


def test_the_show_switch_works_on_both_boards_once_the_race_is_over():
    user = User(start="a1", end="h8")
    user.press("2", "Right")
    assert not user.widget("All routes").enabled
    user.result()
    user.click("All routes")
    user.wait(1)
    assert [numbers_on(user, view=view)[6, 5] for view in user.views] == [54, 54]


def test_on_a_board_with_costs_the_title_is_the_cheapest_route_and_not_the_shortest():
    user = User(size="3x2", piece="step", start="a1", end="c1", costs=["111", "191"])
    user.click("Compare", "Search on the left", "BFS", "Search on the right", "Dijkstra")
    assert user.result() == "a1 → c1: 4 moves, cost 4"
