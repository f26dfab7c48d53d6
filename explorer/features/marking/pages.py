"""A page of feedback for each student, and one for the class. Each stands alone, and has no script."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from html import escape
from urllib.parse import quote

from explorer.features.marking import report
from explorer.features.marking.classroom import Grade, common_causes, summary
from explorer.features.marking.diagram import diagram
from explorer.features.marking.marks import Marks
from explorer.features.marking.report import case_report
from explorer.formats.files import asset
from explorer.formats.shell import Shell, command_line
from explorer.programs.assignments.own import Comparison
from explorer.programs.checking.diagnosis import Finding
from explorer.programs.following.mistake import Flaw
from explorer.programs.following.suspicions import shortest_route
from explorer.programs.output import printable
from explorer.programs.run import Limits
from explorer.programs.source import Source
from explorer.programs.verdict import Fault
from explorer.words import capitalised, listed

AROUND = 6  # lines of code on each side of the faulty one
POLICY = "default-src 'none'; style-src 'unsafe-inline'"


def _page(title: str, subtitle: str, sections: Iterable[str]) -> bytes:
    head = (
        '<meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">'
        f'<meta http-equiv="Content-Security-Policy" content="{POLICY}">'
        f"<title>{escape(title)}</title><style>{asset('feedback.css').read_text('utf-8')}</style>"
    )
    body = "\n".join(f"<section>{section}</section>" for section in sections)
    top = f'<h1>{escape(title)}</h1><p class="quiet">{escape(subtitle)}</p>'
    page = f'<!doctype html>\n<html lang="en"><head>{head}</head>\n<main>{top}\n{body}</main></html>\n'
    return page.encode(errors="replace")


def _tag(name: str, text: str) -> str:
    return f"<{name}>{escape(text)}</{name}>"


def _block(title: str, lines: Iterable[str]) -> str:
    return _tag("h3", title) + _tag("pre", "\n".join(lines))


def _table(title: str, headings: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """The cells are HTML already."""
    body = "".join("<tr>" + "".join(f"<td>{cell}</td>" for cell in row) + "</tr>" for row in rows)
    return f"{_tag('h2', title)}<table><tr>{''.join(_tag('th', it) for it in headings)}</tr>{body}</table>"


def _heading(grade: Grade) -> str:
    name = printable(grade.name)
    return f"{name}: {grade.score} of 100" if grade.marks else f"{name}: not marked"


def _watch_command(source: Source | None, scene: list[str]) -> str:
    return command_line(["knight-explorer", "watch", source.name if source else "", *scene], Shell.POSIX)


def _rows(marks: Marks) -> list[tuple[str, str, str]]:
    rows = [(it.name, f"{round(it.marks, 1):g} of {round(it.weight, 1):g}", it.remark) for it in marks.rounds]
    changes = marks.adjustments.items()
    return rows + [(heading, f"{round(change, 1):+g}".replace("-", "−"), "") for heading, change in changes]


def student_text(grade: Grade, title: str) -> bytes:
    """For Canvas, which hands feedback back under the name of the student's own source file."""
    parts = [f"{_heading(grade)}\n{title}", grade.remark]
    if marks := grade.marks:
        parts.append(report.marks_report(marks, partial(_watch_command, marks.source)))
        parts.append("\n".join(f"{name}: {earned}" for name, earned, _ in _rows(marks)))
    return "\n\n".join(filter(None, parts)).encode(errors="replace") + b"\n"


def student_page(grade: Grade, title: str) -> bytes:
    if not (marks := grade.marks):
        where, blocks, _ = report.evidence(grade.unjudged)
        parts = [
            *(_tag("p", text) for text in (grade.remark, where) if text),
            *map(_block, blocks, blocks.values()),
        ]
        return _page(_heading(grade), title, ["".join(parts)])
    subtitle = " · ".join(filter(None, (title, marks.source.name if marks.source else "", grade.remark)))
    return _page(_heading(grade), subtitle, _sections(marks))


def _sections(marks: Marks) -> Iterator[str]:
    if marks.compiler_said:
        lines = report.compiler_lines(marks.compiler_said)
        yield _tag("h2", "The program does not compile") + _block("The compiler says", lines)
    yield from (_tag("p", text) for text in report.rulings(marks))
    if isinstance(marks.failure, Finding):
        yield "".join(_failure(marks.failure, marks.source, marks.limits))
    elif marks.failure:
        yield "".join(_failing_case(marks.failure, marks.source, marks.limits))
    if marks.label is not None:
        yield _statement(report.label_advice(marks.label))
    if not marks.causes:
        yield _tag("h2", "Every answer is right")
    yield _table("Marks", ("Cases", "Marks", "Answers"), ([*map(escape, row)] for row in _rows(marks)))


def _statement(text: str) -> str:
    kind, _, details = text.partition(": ")
    return _tag("h2", kind.rstrip(".")) + (_tag("p", capitalised(details)) if details else "")


def _failing_case(failure: Comparison, source: Source | None, limits: Limits) -> Iterator[str]:
    where, blocks, line = case_report(failure, source)
    yield _statement(report.headline(failure, limits)) + _tag("p", where)
    yield from (_block(title, lines) for title, lines in blocks.items())
    if source and line:
        yield _excerpt(source, line)


def _failure(finding: Finding, source: Source | None, limits: Limits) -> Iterator[str]:
    verdict, scenario, mistake = finding.verdict, finding.scenario, finding.mistake
    if mistake and mistake.flaw is Flaw.NO_COMPILE:
        yield _tag("h2", mistake.headline) + _tag("p", mistake.reason)
    else:
        yield _statement(report.headline(finding, limits))
    legend = "The green arrows are a shortest route." if len(shortest_route(scenario)) > 1 else ""
    legend += " The red, dashed one is the program’s mistake." if mistake and mistake.source else ""
    legend += f" Here {key}." if (key := report.square_key(scenario)) else ""
    figure = diagram(scenario, mistake) + _tag("figcaption", legend)
    yield f'<div class="beside"><figure>{figure}</figure><div>'
    yield _block(report.input_title(finding), report.input_lines(verdict))
    yield _tag("p", printable(report.expectation(finding), 300))
    yield from (_tag("p", text) for text in report.explanations(finding))
    yield "</div></div>"
    if source and mistake and mistake.line:
        yield _excerpt(source, mistake.line)
    if verdict.fault is not Fault.WRONG_ANSWER:
        yield from (_block(title, lines) for title, lines in report.outputs(verdict))
    if source and finding.can_be_watched:
        yield _block("Watch it in Knight Explorer", [_watch_command(source, report.scene_options(scenario))])


def _excerpt(source: Source, faulty: int) -> str:
    lines = list(enumerate(source.text.split("\n"), 1))[max(0, faulty - 1 - AROUND) : faulty + AROUND]
    rows = (
        _tag("mark" if number == faulty else "span", f"{number:>4}  {printable(line)}")
        for number, line in lines
    )
    return _tag("h3", f"{source.name}, around line {faulty}") + "<pre>" + "\n".join(rows) + "</pre>"


def class_page(grades: Sequence[Grade], pages: Mapping[str, str], title: str) -> bytes:
    def link(grade: Grade) -> str:
        return f'<a href="{quote(pages[grade.name])}">{escape(printable(grade.name))}</a>'

    unmarked = [(link(grade), "", escape(grade.remark)) for grade in grades if not grade.marks]
    causes = [
        (escape(cause), str(count), escape(listed([it.name for it in grades if cause in it.causes], 12)))
        for cause, count in common_causes(grades)
    ]
    marked = [(link(grade), str(grade.score), escape(grade.account)) for grade in grades if grade.marks]
    tables = (
        ("Not marked: look at these yourself", ("Name", "", "Why"), unmarked),
        ("The most common causes", ("Cause", "Students", "Who"), causes),
        ("Marks", ("Name", "Score", "Cause"), marked),
    )
    sections = [_table(heading, columns, rows) for heading, columns, rows in tables if rows]
    return _page(f"{title}: the class", summary(grades, len(pages)), sections)
