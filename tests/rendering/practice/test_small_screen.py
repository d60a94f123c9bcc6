"""Hints, pictures and tables of every built-in exercise, on a screen 360 pixels wide."""

import pytest
from playwright.sync_api import expect

import quizgen

IS_TAPPABLE = """(button) => {
    const { left, top, width, height } = button.getBoundingClientRect();
    return document.elementFromPoint(left + width / 2, top + height / 2) === button;
}"""
GET_LABEL_SIZES = """() => [...document.querySelectorAll("#paper text")].map(
    (label) => label.getAttribute("font-size") * label.getScreenCTM().a)"""
FIND_HIDDEN_CELLS = """() => [...document.querySelectorAll("#paper tbody tr > :last-child")].filter(
    (cell) => cell.getBoundingClientRect().right
        > cell.closest(".table").getBoundingClientRect().right + 1
).map((cell) => cell.textContent)"""
# Takes the first hint of each part of the open problem, then shows the part's answer.
TAKE_FIRST_HINTS = """() => {
    const results = [];
    for (let form; (form = document.querySelector("#parts form:has(.actions)")); ) {
        const selector = `#parts [data-part="${form.dataset.part}"]`;
        form.querySelector(".hint:not([hidden])")?.click();
        const hint = document.querySelector(`${selector} .steps`)?.textContent ?? "";
        const giveUp = document.querySelector(`${selector} .give-up`);
        giveUp?.click();
        const answer = document.querySelector(`${selector} .answer`).textContent;
        results.push({ id: form.dataset.part, hint, answer, isStillOpen: giveUp !== null });
    }
    return results;
}"""


@pytest.fixture(scope="module")
def tree_page(tmp_path_factory):
    output_directory = tmp_path_factory.mktemp("tree") / "set"
    options = {"only": "tree-of-a-partition", "versions": 1, "seed": 1}
    quizgen.generate("srm", formats="practice", out=output_directory, **options)
    return output_directory / "practice.html"


def test_no_first_hint_gives_the_answer(visit, builtin_sets):
    page = visit(builtin_sets[0].folder / "practice.html")
    results = []
    for problem_id in page.evaluate("unpackSet().then((set) => set.problems.map(({id}) => id))"):
        page.evaluate("(id) => { location.hash = id }", problem_id)
        page.wait_for_selector(f"#problem[data-problem={problem_id}]")
        results += page.evaluate(TAKE_FIRST_HINTS)
    assert sum(bool(result["hint"]) for result in results) > 100
    assert [result["id"] for result in results if not result["isStillOpen"]] == []
    # A short answer, such as a class or a count, may also occur in a hint by chance.
    distinctive = [
        r for r in results if r["answer"].startswith(("0.", "Tree", "Partition", "Leaf"))
    ]
    assert [result for result in distinctive if result["answer"] in result["hint"]] == []


def test_the_hint_button_and_each_new_hint_stay_on_screen(visit, tmp_path):
    quizgen.generate("id3", only="whole-tree", formats="practice", versions=1, out=tmp_path / "s")
    page = visit(tmp_path / "s" / "practice.html")
    page.set_viewport_size({"width": 360, "height": 480})
    for _ in range(3):
        page.press(".hint", "Space")
        assert page.locator(".hint").evaluate(IS_TAPPABLE)
        expect(page.locator(".steps > li").last.locator("strong").first).to_be_in_viewport()


def test_labels_are_legible_and_result_columns_are_visible(visit, builtin_sets):
    page = visit(builtin_sets[0].folder / "practice.html")
    page.click("#to-exam")
    page.click("#exam-start")
    page.click("#hand-in")
    page.press("#hand-in-yes", "Space")
    page.eval_on_selector_all("#paper details", "list => list.forEach(item => item.open = true)")
    page.wait_for_selector(".stacked")
    assert min(page.evaluate(GET_LABEL_SIZES)) >= 10.9
    assert page.evaluate(FIND_HIDDEN_CELLS) == []
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_candidate_pictures_wrap_to_the_width_of_the_screen(visit, tree_page):
    page = visit(tree_page)
    get_tops = "pictures => pictures.map((picture) => picture.getBoundingClientRect().top)"
    tops = page.eval_on_selector_all(".panels .picture", get_tops)
    assert len(set(tops)) == len(tops) > 2
    page.set_viewport_size({"width": 1000, "height": 700})
    assert len(set(page.eval_on_selector_all(".panels .picture", get_tops))) < len(tops)


def test_a_picture_that_does_not_fit_says_that_it_scrolls(visit, tree_page):
    page = visit(tree_page)
    page.set_viewport_size({"width": 200, "height": 700})
    expect(page.locator("#body")).to_contain_text("Scroll sideways")
    page.set_viewport_size({"width": 1000, "height": 700})
    expect(page.locator(".sideways")).to_have_count(0)
