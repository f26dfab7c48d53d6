"""A SCORM package in a course site of our own, whose runtime is scorm-again."""

import json
import os
import shutil
import subprocess
import tarfile
from xml.etree import ElementTree
from zipfile import ZipFile

import pytest

from explorer.cli import main
from explorer.puzzles.kept_sets import ready_sets
from explorer.puzzles.puzzle import PuzzleSet
from explorer.puzzles.set_files import format_set
from tests.browser import Student, export
from tests.formats.samples import lesson_text, sample
from tests.live.browsers import serving
from tests.user import User
from tests.view.pages.test_sending import QUESTIONS, WEEK

RUNTIME = "scorm-again@3.4.3"
# It keeps only what was committed, and notes every call that the runtime refuses.
SITE = """<!doctype html><link rel="icon" href="data:,"><script src="scorm12.js"></script><script>
function launch(name, cmi) {
  const api = new Scorm12API({ logLevel: 5 });
  api.loadFromJSON({ ...cmi, core: { ...cmi.core, student_id: "7", student_name: name } }, "cmi");
  Object.assign(window, { API: {}, refused: [], calls: [], isDown: false });
  for (const call of ["Initialize", "Finish", "GetValue", "SetValue", "Commit"].map((it) => "LMS" + it))
    API[call] = (...values) => {
      if (isDown && call == "LMSCommit") return "false";
      const answer = api[call](...values);
      calls.push(call);
      if (api.LMSGetLastError() != "0") refused.push([call, ...values]);
      if (call == "LMSCommit") window.saved = api.renderCMIToJSONObject().cmi;
      return answer;
    };
  document.body.innerHTML = '<iframe name="sco" src="course/index.html" width="900" height="600"></iframe>';
}
</script><body>"""


@pytest.fixture(scope="session")
def runtime(tmp_path_factory):
    folder, npm = tmp_path_factory.mktemp("scorm"), shutil.which("npm")
    fetch = [npm, "pack", "--ignore-scripts", "--prefer-offline", "--fetch-retries=0", RUNTIME]
    if not npm or subprocess.run(fetch, cwd=folder, capture_output=True).returncode:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs npm, to fetch {RUNTIME}")
    with tarfile.open(next(folder.iterdir())) as archive:
        return archive.extractfile("package/dist/scorm12.js").read()


class Learner(Student):
    """`page` is the package's frame."""

    def __init__(self, browser, folder, address):
        super().__init__(browser, has_touch=False)
        self.context.set_offline(False)
        self.site, self.folder, self.address = self.page, folder, address
        self.site.goto(address)

    def _note(self, request):
        if not request.url.startswith(self.address):
            self.faults.append(request.url)

    def upload(self, name, text):
        (path := self.folder / name).write_text(text, encoding="utf-8")
        with ZipFile(export(self.folder / "course.zip", path)) as package:
            package.extractall(self.folder / "course")

    def launch(self, kept=None, name="Lind, Zoë"):
        core = (
            {key: kept["core"][key] for key in ("lesson_location", "lesson_status", "score")} if kept else {}
        )
        cmi = {"core": core, "suspend_data": kept["suspend_data"] if kept else ""}
        with self.site.expect_event("framenavigated", lambda frame: "index.html" in frame.url) as event:
            self.site.evaluate("([name, cmi]) => launch(name, cmi)", [name, cmi])
        self.page = event.value
        self.page.wait_for_selector(".words")

    def leave(self):
        """Return what the site has kept."""
        self.site.evaluate("document.querySelector('iframe').src = 'about:blank'")
        self.site.wait_for_function("calls.at(-1) == 'LMSFinish'")
        assert self.site.evaluate("[refused, localStorage.length]") == [[], 0]
        return self.site.evaluate("saved")

    def press(self, *keys):
        for key in keys:
            self.site.keyboard.press(key)


@pytest.fixture
def learner(browser, runtime, tmp_path):
    (tmp_path / "scorm12.js").write_bytes(runtime)
    (tmp_path / "index.html").write_text(SITE)
    with serving(tmp_path) as (address, _):
        yield (it := Learner(browser, tmp_path, address))
        it.context.close()
    assert it.faults == []


def grade(kept):
    return kept["core"]["lesson_status"], kept["core"]["score"]["raw"]


def test_a_set_resumes_reports_its_stars_and_leaves_nothing_for_the_next_student(learner):
    learner.upload("week.json", format_set(WEEK))
    learner.launch()
    assert grade(learner.leave()) == ("incomplete", "")  # which is not a 0
    learner.launch()
    learner.choose("c3")
    learner.click("Puzzle 3", "Hint")
    learner.choose("c2")
    kept = learner.leave()
    assert grade(kept) == ("incomplete", "33.33") and kept["core"]["exit"] == "suspend"
    assert json.loads(kept["suspend_data"]) == json.loads(sample("course-stars.json"))
    learner.launch(name="Other, One")
    assert learner.page.get_by_label("Puzzle 1, 0 of 3 stars").count()
    learner.leave()
    learner.launch(kept)
    assert "3 of 3" in learner.text("header") and learner.text(".count") == "1 move"
    learner.choose("e3")
    learner.click("Puzzle 2")
    learner.choose("b3")
    learner.site.evaluate("isDown = true")
    learner.click("Show my result")
    assert "has not reached the course" in learner.text() and "Send my result" in learner.text()
    learner.site.evaluate("isDown = false")
    learner.click("Back to the puzzles", "Show my result")
    assert "Lind, Zoë Week 1 8 of 9 stars" in learner.text() and "has your score: 88.89%" in learner.text()
    assert grade(learner.leave()) == ("completed", "88.89")


def test_a_lesson_resumes_and_only_first_tries_count(learner):
    learner.upload("own.toml", lesson_text(*QUESTIONS, version=2))
    learner.launch()
    learner.page.get_by_label("Your answer").fill("9")
    learner.click("Check", "Next", "Next")
    learner.page.get_by_label("Your answer").fill("2")
    kept = learner.leave()
    assert grade(kept) == ("incomplete", "0")
    assert json.loads(kept["suspend_data"]) == json.loads(sample("course-answers.json"))
    learner.launch(kept)
    learner.click("Check", "Finish")
    assert "has your score: 50%" in learner.text() and "somebody else" not in learner.text()
    learner.click("Begin again")
    learner.page.get_by_label("Your answer").fill("6")
    learner.click("Check")
    assert grade(learner.leave()) == ("completed", "50")


def test_the_longest_set_keeps_all_its_stars_and_hints_within_the_standards_room(learner):
    learner.upload("week.json", format_set(WEEK))
    learner.launch()
    go = {"squares": ["b3", "a1"] * 10, "hint": 0}
    work = {f"{number:08}": [[2, 999], go] for number in range(120)}
    text = learner.page.evaluate("(work) => fitted(work)", work)
    assert 4000 < len(text) <= 4096
    assert [entry[0] for entry in json.loads(text)["work"].values()] == [[2, 999]] * 120


def test_an_older_tab_gives_way_to_a_newer_one(learner):
    learner.upload("week.json", format_set(WEEK))
    learner.launch()
    other = learner.context.new_page()
    other.goto(learner.address)
    other.evaluate("launch('Lind, Zoë', {})")
    learner.page.get_by_text("open in another tab").wait_for()
    assert learner.site.evaluate("calls.at(-1)") == "LMSFinish" and not learner.square("c3").count()


def test_what_a_newer_package_has_stored_is_left_alone(learner):
    learner.upload("week.json", format_set(WEEK))
    core = {"lesson_location": "2", "lesson_status": "incomplete", "score": {"raw": "50"}}
    learner.launch({"core": core, "suspend_data": '{"version":2}'})
    learner.click("Show my result")
    assert "has not reached the course" in learner.text()
    assert "LMSSetValue" not in learner.site.evaluate("calls")


def test_the_window_makes_a_package_whose_manifest_names_its_one_page(settings_folder):
    title = 'R&D <"forks"> 象棋'
    user = User(PuzzleSet(title, ready_sets()[0].puzzles[:1]))
    user.click("Export a picture", "This set, for any phone", "Format: For a course site")
    user.check_layout()
    user.click("Save as", "Save")
    user.wait_for(lambda: "Upload it" in user.text)
    with ZipFile(next(settings_folder.glob("*.zip"))) as package:
        manifest = ElementTree.fromstring(package.read("imsmanifest.xml"))
        (resource,) = manifest.findall("{*}resources/{*}resource")
        assert sorted(package.namelist()) == ["imsmanifest.xml", resource.get("href")]
    item = manifest.find("{*}organizations/{*}organization/{*}item")
    assert (item.get("identifierref"), item.findtext("{*}title")) == (resource.get("identifier"), title)
    assert resource.get("{http://www.adlnet.org/xsd/adlcp_rootv1p2}scormtype") == "sco"


@pytest.mark.parametrize("arguments", ["--start a1 --end h8", "lesson-1 --live"])
def test_what_has_no_score_makes_no_package(arguments, tmp_path, capsys):
    assert main(["export", str(tmp_path / "out.zip"), *arguments.split()]) == 2
    assert "SCORM" in capsys.readouterr().err and not (tmp_path / "out.zip").exists()
