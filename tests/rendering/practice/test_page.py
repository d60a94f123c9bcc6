"""A student's session on the practice page."""

import math
import re

from playwright.sync_api import expect

import quizgen


def submit_answer(page, response):
    page.locator("#parts .entry").last.fill(response)
    page.locator("#parts .entry").last.press("Enter")


def get_verdicts(page):
    return page.eval_on_selector_all("#parts .mark", "all => all.map(m => m.dataset.verdict)")


def get_current_problem(page, result):
    problem_id = page.get_attribute("#problem", "data-problem")
    return next(p for v in result.set.versions for p in v.problems if p.id == problem_id)


def compute_entropy(counts):
    return -sum(c / sum(counts) * math.log2(c / sum(counts)) for c in counts if c)


def compute_gains(split):
    """The right gain, and the one that an unweighted mean gives."""
    parent = compute_entropy([sum(column) for column in zip(*split, strict=True)])
    weighted = sum(sum(child) * compute_entropy(child) for child in split) / sum(map(sum, split))
    return parent - weighted, parent - sum(map(compute_entropy, split)) / len(split)


def test_a_whole_session_gets_each_verdict_and_survives_a_reload(visit, practice):
    page = visit(practice)
    assert page.inner_text("h1") == "Week 3 <b>& more</b>"
    for response, verdict in [("<i>lots", "unreadable"), ("0.77", "wrong"), ("0,5118", "mistake")]:
        submit_answer(page, response)
        assert get_verdicts(page) == [verdict]
    assert "weight" in page.inner_text("#parts .verdict").lower()
    assert "weight" in page.text_content("[role=status]#spoken").lower()

    page.click(".hint")
    assert page.locator(".hints > li").count() == 1
    assert "0.4200" not in page.inner_text("main")
    page.reload()
    expect(page.locator(".hints > li")).to_have_count(1)
    assert (page.input_value("#parts .entry"), get_verdicts(page)) == ("0,5118", ["mistake"])

    submit_answer(page, "21/50")
    assert get_verdicts(page) == ["correct"]
    page.click("#whole-solution")
    assert "0.4200" in page.inner_text("#steps")
    page.click("#next")
    assert page.get_attribute("#problem", "data-problem") != "A1"
    page.click("#to-summary")
    assert re.search(r"Lecture\s+0 of 1", page.inner_text("#standings"))
    assert re.search(r"weight.*\sonce", page.inner_text("#slips"), re.IGNORECASE | re.DOTALL)


def test_parts_come_one_at_a_time_and_may_be_worked_from_the_figures_shown(visit, practice):
    page = visit(practice, "A3")
    submit_answer(page, "0.97")
    assert get_verdicts(page) == ["imprecise"]
    assert page.locator("#parts .part").count() == 1
    page.click(".give-up")
    assert "0.9710" in page.inner_text("#parts .key")
    # 0.9710 - 0.8464 is 0.1246, though the gain itself rounds to 0.1245.
    for response in ["0.7219", "0.971", "0.8464", "0.1246"]:
        submit_answer(page, response)
    assert get_verdicts(page) == ["imprecise", "correct", "correct", "correct", "correct"]


def test_steps_end_on_the_answer_and_do_not_count_as_mastery(visit, practice):
    page = visit(practice, "A1")
    while page.locator(".hint").count():
        page.press(".hint", "Space")
    assert page.locator(".hints > li").count() > 2
    assert "0.4200" in page.inner_text("#parts .key")
    assert page.inner_text("#standing") == "0 of 1 in a row"


def test_after_a_mistake_the_next_problem_exposes_it(visit, bank, tmp_path):
    options = {"only": "lecture,drawn", "formats": "practice", "versions": 6, "seed": 1}
    result = quizgen.generate(bank, out=tmp_path / "set", **options)
    page = visit(result.folder / "practice.html", "A1")
    submit_answer(page, "0.5118")
    page.click("#next")
    gain, unweighted = compute_gains(get_current_problem(page, result).data["split"])
    assert abs(gain - unweighted) >= 0.001
    assert "weight" in page.inner_text("#aim").lower()
    submit_answer(page, f"{unweighted:.4f}")
    page.click("#to-summary")
    assert page.inner_text("#slips .recurring") == "2 times"


def test_three_right_in_a_row_master_an_exercise_until_progress_is_reset(visit, practice, week3):
    page, seen = visit(practice, "A2"), set()
    for _ in range(3):
        assert page.inner_text("#standing") != "Mastered"
        seen.add(get_current_problem(page, week3).id)
        submit_answer(page, "?")  # which is never held against the student
        submit_answer(
            page, f"{compute_gains(get_current_problem(page, week3).data['split'])[0]:.4f}"
        )
        page.click("#another")
    assert (len(seen), page.inner_text("#standing")) == (3, "Mastered")
    page.select_option("#topic", "lecture")
    page.click("#next")
    assert get_current_problem(page, week3).exercise == "steps"

    page.click("#to-summary")
    page.press("#reset", "Space")
    page.press("#reset-no", "Space")
    assert "1 of 5" in page.inner_text("#mastery")
    page.press("#reset", "Space")
    page.press("#reset-yes", "Space")
    page.reload()
    page.click("#to-summary")
    assert "0 of 5" in page.inner_text("#mastery")


def test_it_works_when_storage_is_blocked(visit, practice):
    blocked = "Object.defineProperty(window, 'localStorage', {get() { throw new Error('no') }})"
    page = visit(practice, init_script=blocked)
    submit_answer(page, "0.42")
    page.click("#to-summary")
    assert "1 of 5" in page.inner_text("#mastery")
    assert "does not let the page keep" in page.inner_text("#kept")


def test_a_second_tab_does_not_save_over_the_first(visit, practice):
    first, second = visit(practice), visit(practice)
    submit_answer(first, "0.42")
    expect(second.locator("#standing")).to_have_text("Mastered")


def test_a_choice_is_answered_by_keyboard_alone(visit, practice, week3):
    page = visit(practice, "A4")
    page.click(".check")
    assert page.inner_text("#parts .feedback") == "Pick an option first."
    page.focus("#topic")
    page.keyboard.press("Tab")
    while page.evaluate("document.activeElement.type") != "radio":
        page.keyboard.press("Tab")
    page.keyboard.press("Space")
    for _ in range(
        [o.text for o in get_current_problem(page, week3).parts[0].options].index("1.0000")
    ):
        page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    assert get_verdicts(page) == ["correct"]
    while page.evaluate("document.activeElement.id") != "next":
        page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    assert get_current_problem(page, week3).exercise == "ranked"
    assert page.evaluate("document.activeElement.id") == "problem-title"


def test_names_can_be_tapped_in_and_out(visit, practice, week3):
    page = visit(practice, "A5")
    order = [name for group in get_current_problem(page, week3).parts[0].accepted for name in group]
    for name in [order[-1], order[0], order[-1], *order[1:]]:
        page.get_by_role("button", name=name, exact=True).press("Space")
    assert page.input_value("#parts .entry") == ", ".join(order)
    page.click(".check")
    assert get_verdicts(page) == ["correct"]


def test_an_open_answer_is_judged_by_the_student(visit, builtin_sets):
    result = builtin_sets[0]
    problem = next(p for p in result.set.versions[0].problems if p.parts[0].type == "open")
    page = visit(result.folder / "practice.html", problem.id)
    page.fill("#parts textarea", "My reason.")
    assert page.locator("#parts .key").count() == 0
    page.click(".check")
    assert "Model answer" in page.inner_text("#parts .key")
    page.click(".no")
    assert get_verdicts(page) == ["wrong"]


def test_the_calculator_works_out_logarithms_and_fills_in_the_answer(visit, practice):
    page = visit(practice, "A3")
    page.click("#calculator summary")
    for key in ["ln", "8", "9", "←", ")", "÷", "log2", "4", ")", "="]:
        page.locator("#keys").get_by_text(key, exact=True).click()
    assert page.inner_text("#outcome") == f"= {math.log(8) / 2:.10g}"
    page.fill("#expression", "ln(0)")
    page.click("#use")
    assert (page.inner_text("#outcome"), page.input_value("#parts .entry")) == (
        "A logarithm needs a number above 0.",
        "",
    )
    page.fill("#expression", "-0.6 log2(0.6) - 0.4 log2(0.4)")
    page.click("#use")
    page.keyboard.press("Enter")
    assert get_verdicts(page) == ["correct"]


def test_the_calculator_is_worked_by_keyboard_and_gets_out_of_the_way(visit, practice):
    page = visit(practice, "A1")
    page.press("#calculator summary", "Enter")
    expect(page.locator("#expression")).to_be_focused()
    page.keyboard.type("21/50")
    page.click("#use")
    assert (page.input_value("#parts .entry"), page.is_visible("#keys")) == ("0.42", False)
    page.select_option("#topic", "picked")
    page.press("#calculator summary", "Enter")
    assert (page.is_visible("#keys"), page.is_visible("#use")) == (True, False)
    page.keyboard.press("Escape")
    assert not page.is_visible("#keys")


def test_an_exercise_is_opened_from_the_summary(visit, practice, week3):
    page = visit(practice)
    page.click("#to-summary")
    page.get_by_role("button", name="Ranked").click()
    expect(page.locator("#problem-title")).to_be_focused()
    assert get_current_problem(page, week3).exercise == "ranked"


def start_exam(page):
    page.evaluate("Math.random = () => 0.999")  # so that the sample is the first two exercises
    page.click("#to-exam")
    page.fill("#exam-count", "2")
    page.fill("#exam-minutes", "5")
    page.click("#exam-start")


def test_a_mock_exam_holds_feedback_until_it_is_handed_in(visit, practice):
    page = visit(practice)
    start_exam(page)
    inputs = page.locator("#paper .entry")
    inputs.first.fill("0.4199")
    inputs.last.fill("what")
    inputs.last.press("Enter")
    assert page.locator("#paper .mark").get_attribute("data-verdict") == "unreadable"
    page.reload()
    expect(inputs.first).to_have_value("0.4199")
    assert page.locator("#paper :is(.mark, .key, .steps)").count() == 0
    assert not page.is_visible("nav")
    page.click("#hand-in")
    assert page.inner_text("#exam-score") == "You scored 0.5 out of 2."
    assert "0.4200" in page.locator("#paper .key").first.inner_text()


def test_a_mock_exam_carries_an_error_forward(visit, practice):
    page = visit(practice)
    page.click("#to-exam")
    page.click("#exam-start")
    inputs = page.locator("#paper article").nth(2).locator(".entry")
    # The third value is wrong. The mean (0.7219 + 0.8731) / 2 and the gain follow from it.
    for index, response in enumerate(["0.9710", "0.7219", "0.8731", "0.7975", "0.1735"]):
        inputs.nth(index).fill(response)
    page.click("#hand-in")
    page.press("#hand-in-yes", "Space")
    marks = page.locator("#paper article").nth(2).locator(".mark")
    verdicts = marks.evaluate_all("marks => marks.map((mark) => mark.dataset.verdict)")
    assert verdicts == ["correct", "correct", "wrong", "correct", "correct"]


def test_a_mock_exam_hands_itself_in_when_time_is_up(visit, practice):
    page = visit(practice)
    start_exam(page)
    page.locator("#paper .entry").first.fill("0.42")
    page.evaluate("() => { const now = Date.now(); Date.now = () => now + 301_000 }")
    expect(page.locator("#exam-score")).to_have_text("Time is up. You scored 1 out of 2.")
    assert page.locator("#paper .entry:enabled").count() == 0


def test_handing_in_with_blanks_asks_first_and_leads_to_the_first_blank(visit, practice):
    page = visit(practice)
    start_exam(page)
    page.locator("#paper .entry").first.fill("0.42")
    page.click("#hand-in")
    assert page.inner_text("#unanswered") == "Not answered yet: 1 of 2."
    page.keyboard.press("Enter")
    expect(page.locator("#paper .entry").last).to_be_focused()
    page.click("#hand-in")
    page.click("#hand-in-yes")
    assert page.inner_text("#exam-score") == "You scored 1 out of 2."
    assert "decimal places" in page.inner_text("#paper .instruction")
    assert not page.is_visible("#hand-in-question")


def test_a_short_mock_exam_can_reach_the_last_exercise(visit, practice):
    page = visit(practice, init_script="Math.random = () => 0")
    page.click("#to-exam")
    page.fill("#exam-count", "1")
    page.click("#exam-start")
    assert page.get_attribute("#paper .part", "data-part").endswith("5")


def test_an_open_answer_in_a_mock_exam_is_judged_at_the_end(visit, tmp_path):
    result = quizgen.generate(
        "check-your-understanding", only="why", formats="practice", out=tmp_path / "set"
    )
    page = visit(result.folder / "practice.html")
    page.click("#to-exam")
    page.click("#exam-start")
    page.fill("#paper textarea", "My reason.")
    page.click("#hand-in")
    assert page.inner_text("#exam-score").startswith("You scored 0 out of 1. Judge")
    page.click("#paper .yes")
    assert page.inner_text("#exam-score") == "You scored 1 out of 1."


def test_labels_stay_text_and_decimal_commas_are_kept(visit, tmp_path):
    (tmp_path / "odd.yaml").write_text(
        "title: Odd\ndecimal_comma: true\n"
        "stories: [{unit: items, classes: ['</script><img src=x>', '{n} $5 *a*']}]\n"
        "exercises: [{id: one, title: <u>Hard</u>, kind: gain, split: '2,0|1,2'}]\n"
    )
    result = quizgen.generate(tmp_path / "odd.yaml", formats="practice", out=tmp_path / "set")
    page = visit(result.folder / "practice.html")
    assert "</script><img src=x>" in page.inner_text("#body")
    assert "{n} $5 *a*" in page.inner_text("#body")
    page.click(".give-up")
    assert page.inner_text("#parts .answer") == "0,4200"
    page.click("#to-summary")
    assert page.inner_text("#standings th") == "<u>Hard</u>"


def test_the_scripts_top_level_names_are_distinct(practice):
    """The modules share one scope, where a second function of the same name replaces the first."""
    names = re.findall(r"^(?:function|class|const|let) (\w+)", practice.read_text("utf-8"), re.M)
    assert len(set(names)) == len(names) > 50


def test_two_hundred_problems_fit_in_two_megabytes(tmp_path):
    result = quizgen.generate(
        formats="practice", only="gain-in-steps", count=10, out=tmp_path / "s"
    )
    assert result.files[0].description.startswith("200 problems")
    assert (result.folder / "practice.html").stat().st_size < 2_000_000


def test_a_custom_template_replaces_the_built_in_one(visit, bank, tmp_path):
    (tmp_path / "custom" / "practice").mkdir(parents=True)
    (tmp_path / "custom" / "practice" / "views.css").write_text("h1 { color: rgb(1, 2, 3) }")
    options = {"versions": 1, "templates": tmp_path / "custom", "out": tmp_path / "set"}
    page = visit(quizgen.generate(bank, formats="practice", **options).folder / "practice.html")
    expect(page.locator("h1")).to_have_css("color", "rgb(1, 2, 3)")
