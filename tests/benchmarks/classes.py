"""Whole classes, from a Moodle zip to a filled gradebook, on an assignment that is not a ready one."""

import subprocess
import sys
from itertools import cycle
from random import Random

from tests.benchmarks.timing import growth, median_times, row, shown
from tests.programs.library import all_saved, changed, rows_in, saved, scores_in, zipped
from tests.support import ROOT

# Friends of friends: n people and m pairs, then how many steps the farthest that person 0 can reach is.
PYTHON = """n, m = map(int, input().split())
friends = [[] for _ in range(n)]
for _ in range(m):
    a, b = map(int, input().split())
    friends[a].append(b); friends[b].append(a)
steps, queue = {0: 0}, [0]
for person in queue:
    for friend in friends[person]:
        if friend not in steps:
            steps[friend] = steps[person] + 1; queue.append(friend)
print(steps[queue[-1]])
"""
CPP_PART = """#include <vector>
int farthest(std::vector<std::vector<int>> &friends) {
    std::vector<int> steps(friends.size(), -1), queue{0}; steps[0] = 0;
    for (unsigned at = 0; at < queue.size(); at++) for (int next : friends[queue[at]])
        if (steps[next] < 0) { steps[next] = steps[queue[at]] + 1; queue.push_back(next); }
    return steps[queue.back()];
}
"""
CPP_MAIN = """#include <cstdio>
#include <vector>
int farthest(std::vector<std::vector<int>> &);
int main() {
    int n, m, a, b; scanf("%d%d", &n, &m); std::vector<std::vector<int>> friends(n);
    while (m--) { scanf("%d%d", &a, &b); friends[a].push_back(b); friends[b].push_back(a); }
    printf("%d\\n", farthest(friends));
}
"""
JAVA = """package week3;
import java.util.*;
public class Friends { public static void main(String[] words) {
    Scanner in = new Scanner(System.in); int n = in.nextInt(), m = in.nextInt(), last = 0;
    List<List<Integer>> friends = new ArrayList<>();
    while (friends.size() < n) friends.add(new ArrayList<>());
    while (m-- > 0) { int a = in.nextInt(), b = in.nextInt(); friends.get(a).add(b); friends.get(b).add(a); }
    int[] steps = new int[n]; steps[0] = 1; Deque<Integer> queue = new ArrayDeque<>(List.of(0));
    while (!queue.isEmpty()) for (int next : friends.get(last = queue.poll()))
        if (steps[next] == 0) { steps[next] = steps[last] + 1; queue.add(next); }
    System.out.println(steps[last] - 1);
} }
"""
# Each with the least and the most that it deserves.
WORKS = [
    ({"friends.py": PYTHON}, 100, 100),
    ({"main.cpp": CPP_MAIN, "farthest.cpp": CPP_PART}, 100, 100),
    ({"hw.zip": zipped({"hw/latest.py": PYTHON, "hw/gen.py": "print(1, 0)"})}, 100, 100),
    ({"a.py": changed("{0: 0}", "{0: 1}", PYTHON)}, 50, 70),
    ({"src/week3/Friends.java": JAVA}, 100, 100),
    ({"a.py": changed("print(steps", "print('Farthest:', steps", PYTHON)}, 95, 95),
    ({"solution.py.txt": PYTHON.encode("utf-16"), "report.pdf": "%PDF"}, 100, 100),
    ({"a.py": changed("; friends[b].append(a)", "", PYTHON)}, 1, 90),
    ({"friends.cpp": CPP_PART + CPP_MAIN}, 100, 100),
    ({"main.py": "import search", "search.py": PYTHON}, 100, 100),
]


def assignment(folder):
    random, files = Random(3), {"solution.py": PYTHON}
    for group, sizes in {
        "sample": (3, 4, 6),
        "secret/small": range(5, 40, 4),
        "secret/big": (3000, 5000, 9000),
    }.items():
        for n in sizes:
            pairs = [
                random.sample([person, random.randrange(max(0, person - 4), person)], 2)
                for person in range(1, n)
            ]
            files[f"data/{group}/{n}.in"] = f"{n} {len(pairs)}\n" + "".join(f"{a} {b}\n" for a, b in pairs)
    return all_saved(folder / "friends", files)


def grading(folder, size, *options):
    works = dict(zip(range(1, size + 1), cycle(WORKS)))
    files = {
        f"Student {number}_{number}_assignsubmission_file/{name}": text
        for number, (own, _, _) in works.items()
        for name, text in own.items()
    }
    (folder / f"{size}.zip").write_bytes(zipped(files))
    rows = "".join(f"Participant {number},Student {number},,,20.00,-\n" for number in works)
    sheet = saved(
        folder,
        f"Identifier,Full name,Status,Grade,Maximum Grade,Last modified (grade)\n{rows}",
        f"{size}.csv",
    )
    words = [
        "grade",
        folder / f"{size}.zip",
        "--assignment",
        assignment(folder),
        "--gradebook",
        sheet,
        *options,
    ]

    def work():
        subprocess.run(
            [sys.executable, ROOT / "main.py", *words, "--out", folder / "marks"],
            capture_output=True,
            check=True,
        )
        scores = scores_in(rows_in(folder / "marks"))
        assert all(
            least <= scores[f"Student {number}"] <= most for number, (_, least, most) in works.items()
        ), scores

    return work


def run(folder):
    confined, free = median_times(5, grading(folder, 30), grading(folder, 30, "--no-sandbox"))
    target = f"at most 1.1×: {'met' if confined <= 1.1 * free else 'MISSED'}"
    row(
        "`grade`, 30 students",
        shown(confined),
        "with `--no-sandbox`",
        shown(free),
        f"{confined / free:.2f}× the time",
        target,
    )
    many, few = median_times(1, grading(folder, 200), grading(folder, 20))
    growth("`grade`, 200 students", many, "20 students", few)
