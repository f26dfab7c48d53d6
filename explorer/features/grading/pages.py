"""A page of feedback for each student, and one for the class. Each stands alone, and has no script."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from html import escape
from urllib.parse import quote

from explorer.features.grading import report
from explorer.features.grading.classroom import Grade, common_causes
from explorer.features.grading.diagram import diagram
from explorer.features.grading.marks import Marks
from explorer.formats.files import asset
from explorer.formats.shell import Shell, command_line
from explorer.programs.checking.finding import Finding
from explorer.programs.following.mistake import Flaw
from explorer.programs.following.suspicions import shortest_route
from explorer.programs.harmless import harmless
from explorer.programs.source import Source
from explorer.programs.verdict import Fault
from explorer.words import listed, say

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


def student_page(grade: Grade, timeout: float) -> bytes:
    marks, name = grade.marks, harmless(grade.submission.name)
    if marks is None:
        return _page(f"{name}: not marked", "Knight Moves", [_tag("p", grade.remark)])
    subtitle = " · ".join(
        filter(None, ("Knight Moves", marks.source.name if marks.source else "", grade.remark))
    )
    return _page(f"{name}: {marks.score} of 100", subtitle, _sections(marks, timeout))


def _sections(marks: Marks, timeout: float) -> Iterator[str]:
    if marks.compiler_said:
        lines = report.compiler_lines(marks.compiler_said)
        yield _tag("h2", "The program does not compile") + _block("The compiler says", lines)
    if marks.finding:
        yield "".join(_failure(marks.finding, marks.source, timeout))
    if marks.label:
        yield _tag("h2", "Text around the answers") + _tag("p", report.label_advice(marks))
    if not marks.flaws:
        yield _tag("h2", "Every answer is right")
    rows = [(it.round.name, f"{it.marks} of {it.round.weight}", it.remark) for it in marks.rounds]
    rows += [("text around the answers", f"−{marks.lost_for_labels}", "once")] if marks.label else []
    rule = _tag(
        "p", "A round with a fault earns half of its marks at most, by the share of it that is right."
    )
    table = _table("Marks", ("Round", "Marks", "Scenarios"), ([*map(escape, row)] for row in rows))
    yield table + rule * bool(marks.finding)


def _failure(finding: Finding, source: Source | None, timeout: float) -> Iterator[str]:
    verdict, scenario, mistake = finding.verdict, finding.scenario, finding.mistake
    kind, _, details = report.headline(verdict, timeout).partition(": ")
    if mistake and mistake.flaw is Flaw.NO_COMPILE:
        kind, details = mistake.headline, mistake.reason
    yield _tag("h2", kind.rstrip(".")) + (_tag("p", details[0].upper() + details[1:]) if details else "")
    legend = "The green arrows are a shortest route." if len(shortest_route(scenario)) > 1 else ""
    legend += " The red, dashed one is the program’s mistake." if mistake and mistake.source else ""
    legend += f" Here {key}." if (key := report.square_key(scenario)) else ""
    figure = diagram(scenario, mistake) + _tag("figcaption", legend)
    yield f'<div class="beside"><figure>{figure}</figure><div>'
    yield _block(report.input_title(finding), report.input_lines(verdict))
    yield _tag("p", harmless(report.expectation(finding), 300))
    yield from (_tag("p", text) for text in report.explanations(finding))
    yield "</div></div>"
    if source and mistake and mistake.line:
        yield _excerpt(source, mistake.line)
    if verdict.fault is not Fault.WRONG_ANSWER:
        yield from (_block(title, lines) for title, lines in report.outputs(verdict))
    if source and finding.can_be_watched:
        words = ["knight-explorer", "watch", source.name, *report.scene_options(scenario)]
        yield _block("Watch it in Knight Explorer", [command_line(words, Shell.POSIX)])


def _excerpt(source: Source, faulty: int) -> str:
    lines = list(enumerate(source.text.split("\n"), 1))[max(0, faulty - 1 - AROUND) : faulty + AROUND]
    rows = (
        _tag("mark" if number == faulty else "span", f"{number:>4}  {harmless(line)}")
        for number, line in lines
    )
    return _tag("h3", f"{source.name}, around line {faulty}") + "<pre>" + "\n".join(rows) + "</pre>"


def class_page(grades: Sequence[Grade], pages: Mapping[str, str], total: int) -> bytes:
    def link(grade: Grade) -> str:
        name = grade.submission.name
        return f'<a href="{quote(pages[name])}">{escape(harmless(name))}</a>'

    causes = [
        (
            escape(cause),
            str(count),
            escape(listed([it.submission.name for it in grades if cause in it.causes], 12)),
        )
        for cause, count in common_causes(grades)
    ]
    students = [(link(it), str(it.score), escape(it.account)) for it in grades]
    sections = [_table("The most common causes", ("Cause", "Students", "Who"), causes)] if causes else []
    sections.append(_table("Marks", ("Name", "Score", "Cause"), students))
    return _page("Knight Moves: the class", summary(grades, total), sections)


def summary(grades: Sequence[Grade], total: int) -> str:
    marked = [it.score for it in grades if it.marks]
    return say(
        "{done:,} of {total:# submission|# submissions} done, {right:,} with full marks. "
        "The mean of those that could be marked is {mean:.0f} of 100.",
        done=len(grades),
        total=total,
        right=sum(it.score == 100 for it in grades),
        mean=sum(marked) / max(1, len(marked)),
    )
