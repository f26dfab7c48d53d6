"""A page of feedback for each student, and one for the class. Each stands alone, and has no script."""

from collections.abc import Mapping, Sequence
from functools import partial
from urllib.parse import quote

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from explorer.features.marking.classroom import Grade, common_causes, summary
from explorer.features.marking.diagram import diagram
from explorer.features.marking.report import Report, as_text, scene_options, square_key
from explorer.formats.files import asset
from explorer.formats.quoting import Shell, command_line
from explorer.playback.picture import Picture
from explorer.programs.output import printable
from explorer.programs.source import Source
from explorer.view.scripts import isolated
from explorer.words import capitalised, listed

AROUND = 6  # lines of code on each side of the faulty one
_TEMPLATES = Environment(
    loader=FileSystemLoader(asset("feedback")),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)


def student_page(grade: Grade, title: str) -> bytes:
    file, remark = grade.source.name if grade.source else "", grade.remark if grade.marks else ""
    page = _TEMPLATES.get_template("student.html").render(
        title=grade.heading(),
        subtitle=" · ".join(map(isolated, filter(None, (title, file, remark)))),
        reports=grade.reports(),
        source=grade.source,
        watch=partial(_watch_command, grade.source),
        tables=[("Marks", ("Cases", "Marks", "Answers"), _rows(grade))],
    )
    return page.encode(errors="replace")


def student_text(grade: Grade, title: str) -> bytes:
    """Returns the feedback for Canvas, which hands it back under the name of the student's source file."""
    parts = (
        f"{grade.heading()}\n{title}",
        grade.remark,
        as_text(grade.reports(), partial(_watch_command, grade.source)) if grade.marks else "",
        "\n".join(f"{name}: {earned}" for name, earned, _ in _rows(grade)),
    )
    return "\n\n".join(filter(None, parts)).encode(errors="replace") + b"\n"


def class_page(grades: Sequence[Grade], pages: Mapping[str, str], title: str) -> bytes:
    def link(grade: Grade) -> Markup:
        return Markup('<a href="{}">{}</a>').format(quote(pages[grade.name]), printable(grade.name))

    unmarked = [(link(grade), "", grade.remark) for grade in grades if not grade.marks]
    marked = [(link(grade), grade.score, grade.account) for grade in grades if grade.marks]
    causes = [
        (cause, count, listed([isolated(grade.name) for grade in grades if cause in grade.causes], 12))
        for cause, count in common_causes(grades)
    ]
    tables = (
        ("Not marked: look at these yourself", ("Name", "", "Why"), unmarked),
        ("The most common causes", ("Cause", "Students", "Who"), causes),
        ("Marks", ("Name", "Score", "Cause"), marked),
    )
    page = _TEMPLATES.get_template("page.html").render(
        title=f"{title}: the class", subtitle=summary(grades, len(pages)), tables=tables
    )
    return page.encode(errors="replace")


def _watch_command(source: Source | None, scene: list[str]) -> str:
    return command_line(["knight-explorer", "watch", source.name if source else "", *scene], Shell.POSIX)


def _rows(grade: Grade) -> list[tuple[str, str, str]]:
    if not (marks := grade.marks):
        return []
    rows = [
        (row.name, f"{round(row.marks, 1):g} of {round(row.weight, 1):g}", row.remark) for row in marks.rounds
    ]
    changes = marks.adjustments.items()
    return rows + [(heading, f"{round(change, 1):+g}".replace("-", "−"), "") for heading, change in changes]


def _legend(report: Report) -> str:
    if not (finding := report.finding):
        return _own_legend(report.picture) if report.picture else ""
    legend = "The green arrows are a shortest route." if finding.scenario.moves else ""
    if finding.mistake and finding.mistake.source:
        legend += " The red one, which ends at the ×, is the program’s mistake."
    return f"{legend} Here {key}." if (key := square_key(finding.scenario)) else legend


def _own_legend(picture: Picture) -> str:
    legend = ["The numbers show what the program has reached."]
    if picture.misstep and picture.misstep.square:
        legend.append("The × marks its first mistake.")
    if picture.misstep and picture.misstep.better:
        legend.append("Green is the solution’s route.")
    return " ".join(legend + ["Squares are written (row, column), counting from 0."] * bool(picture.signs))


def _excerpt(source: Source, faulty: int) -> list[tuple[int, str]]:
    lines = list(enumerate(source.text.split("\n"), 1))[max(0, faulty - 1 - AROUND) : faulty + AROUND]
    return [(number, f"{number:>4}  {printable(line)}") for number, line in lines]


_TEMPLATES.globals.update(
    capitalised=capitalised, diagram=diagram, legend=_legend, excerpt=_excerpt, scene_options=scene_options
)
