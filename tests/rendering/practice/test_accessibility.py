"""axe-core on every page that quizgen writes, and the pages' fit on a phone."""

import pytest

import quizgen

VIOLATIONS = """async () => (await axe.run({resultTypes: ["violations"]})).violations.map(
    ({id, nodes}) => `${id}: ${nodes[0].html.slice(0, 200)} ${nodes[0].failureSummary}`)"""
OVERFLOW = "document.documentElement.scrollWidth - document.documentElement.clientWidth"


@pytest.fixture
def audit(axe):
    def check_page(page):
        if not page.evaluate("'axe' in window"):
            page.evaluate(axe.read_text(encoding="utf-8"))
        assert page.evaluate(VIOLATIONS) == []
        assert page.evaluate(OVERFLOW) == 0

    return check_page


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_each_view_of_the_practice_page_is_accessible(visit, audit, practice, scheme):
    page = visit(practice, "A3")
    page.emulate_media(color_scheme=scheme)
    for response, shows_answer in [("0.971", False), ("0.72", True), ("0.673", True), ("?", False)]:
        page.locator("#parts .entry").last.fill(response)
        page.click(".check")
        if shows_answer:
            page.click(".give-up")
    page.press(".hint", "Space")
    page.click("#calculator summary")
    audit(page)
    page.click("#calculator summary")
    page.click("#to-summary")
    page.click("#reset")
    audit(page)
    page.click("#to-exam")
    audit(page)
    page.click("#exam-start")
    audit(page)
    page.locator("#paper .entry").first.fill("0.42")
    page.click("#problem-menu summary")
    audit(page)
    page.keyboard.press("Escape")
    page.click("#hand-in")
    page.press("#hand-in-yes", "Space")
    page.click("#problem-menu summary")
    audit(page)


@pytest.fixture(scope="module")
def each_kind(builtin_sets, tmp_path_factory):
    """A set with one problem of every kind that a built-in bank uses."""
    exercises = {each.kind: each.id for each in builtin_sets[0].set.exercises}
    return quizgen.generate(
        *[bank.name for bank in quizgen.banks()],
        only=list(exercises.values()),
        seed=3,
        formats="practice,html",
        reveal=True,
        versions=1,
        out=tmp_path_factory.mktemp("kinds") / "set",
    )


def test_every_kind_and_its_solution_is_accessible(visit, audit, each_kind):
    page = visit(each_kind.folder / "practice.html")
    page.click("#to-exam")
    page.click("#exam-start")
    page.click("#hand-in")
    page.press("#hand-in-yes", "Space")
    page.eval_on_selector_all(
        "#paper details", "elements => elements.forEach(element => element.open = true)"
    )
    assert page.locator("#paper article").count() == len(each_kind.set.versions[0].problems)
    assert page.locator("#paper svg").count() > 0
    audit(page)


@pytest.mark.parametrize("name", ["worksheet.html", "key.html"])
def test_papers_are_accessible(visit, audit, each_kind, name):
    audit(visit(each_kind.folder / name))


def test_the_class_report_is_accessible(visit, audit, week3, tmp_path):
    rows = [
        f"Student {n},A{number},{response}"
        for n, answers in enumerate([("0.42", "0.1"), ("0.5118", "what"), ("0.4199", "7")] * 3)
        for number, response in enumerate(answers, 1)
    ]
    (tmp_path / "answers.csv").write_text("\n".join(["student,problem,answer", *rows]))
    quizgen.grade(week3.folder, tmp_path / "answers.csv", out=tmp_path / "results")
    audit(visit(tmp_path / "results" / "report.html"))
