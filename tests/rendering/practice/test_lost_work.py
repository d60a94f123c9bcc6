"""No tap, key, reload or use of the calculator loses a student's work."""

import json

import pytest
from playwright.sync_api import expect

import quizgen

SCROLL_TO = "element => element.scrollIntoView({block: 'start'})"
GET_TOP = "element => element.getBoundingClientRect().top"


def get_problem_id(page):
    return page.get_attribute("#problem", "data-problem")


def double_tap(page, selector):
    """Click twice at the point where the element is at first, whatever moves there."""
    page.locator(selector).scroll_into_view_if_needed()
    bounds = page.locator(selector).bounding_box()
    for _ in range(2):
        page.mouse.click(bounds["x"] + bounds["width"] / 2, bounds["y"] + bounds["height"] - 4)


def start_exam(page):
    page.click("#to-exam")
    page.click("#exam-start")
    return page.locator("#paper article")


def use_calculator(page, expression):
    page.click("#calculator summary")
    page.fill("#expression", expression)
    page.click("#use")


def test_the_calculator_fills_the_problem_on_screen_and_not_the_last_one_answered(visit, practice):
    page = visit(practice)
    cards = start_exam(page)
    cards.nth(0).locator(".entry").fill("0.42")
    cards.nth(2).evaluate(SCROLL_TO)
    use_calculator(page, "1/4")
    use_calculator(page, "1/2")
    responses = page.eval_on_selector_all("#paper .entry", "inputs => inputs.map(i => i.value)")
    assert responses[:5] == ["0.42", "", "0.25", "0.5", ""]


def test_the_calculator_replaces_an_exam_answer_only_if_it_was_just_selected(visit, practice):
    page = visit(practice)
    entry = start_exam(page).nth(0).locator(".entry")
    entry.fill("0.42")
    page.click("#calculator summary")
    expect(page.locator("#use")).to_be_disabled()
    page.click("#calculator summary")
    entry.click()
    page.click("#calculator summary")
    expect(page.locator("#use")).to_have_text("Use for problem 1")
    page.fill("#expression", "1/4")
    page.click("#use")
    assert entry.input_value() == "0.25"


@pytest.mark.parametrize("is_submitted", [False, True])
def test_a_reload_keeps_the_exam_position_and_the_calculation(visit, practice, is_submitted):
    page = visit(practice)
    card = start_exam(page).nth(2)
    if is_submitted:
        page.click("#hand-in")
        page.press("#hand-in-yes", "Space")
    page.click("#calculator summary")
    page.fill("#expression", "log2(3")
    page.click("#calculator summary")
    card.evaluate(SCROLL_TO)
    expected_top = card.evaluate(GET_TOP)
    page.reload()
    expect(card).to_be_in_viewport()
    assert card.evaluate(GET_TOP) == pytest.approx(expected_top, abs=2)
    assert page.input_value("#expression") == "log2(3"


def test_the_list_of_exam_problems_shows_their_status_and_jumps_to_one(visit, practice):
    page = visit(practice)
    cards = start_exam(page)
    cards.nth(0).locator(".entry").fill("0.42")
    cards.nth(2).locator(".entry").first.fill("0.971")
    page.click("#problem-menu summary")
    for name in ["Problem 1: answered", "Problem 2: not answered", "Problem 3: partly answered"]:
        expect(page.get_by_role("button", name=name)).to_be_visible()
    page.get_by_role("button", name="Problem 5").click()
    expect(cards.nth(4).locator(".title")).to_be_in_viewport()
    expect(page.locator("#problem-menu summary")).to_have_text("Problem 5 of 5")
    expect(page.locator("#problem-list")).to_be_hidden()


def test_a_marked_exam_stays_until_the_next_one_starts(visit, practice):
    page = visit(practice)
    start_exam(page).nth(0).locator(".entry").fill("0.42")
    double_tap(page, "#hand-in")
    assert page.is_visible("#clock")
    page.press("#hand-in-yes", "Space")
    double_tap(page, "#exam-again")
    page.reload()
    expect(page.locator("#exam-score")).to_contain_text("You scored 1 out of")


def test_a_double_tap_does_not_confirm_a_reset(visit, practice):
    page = visit(practice, "A1")
    page.fill("#parts .entry", "0.42")
    page.click(".check")
    page.click("#to-summary")
    double_tap(page, "#reset")
    assert "1 of 5" in page.inner_text("#mastery")
    assert page.is_visible("#reset-question")


@pytest.mark.parametrize("problem_id", ["A1", "A2", "A3", "A4", "A5"])
def test_a_double_tap_shows_one_answer_and_stays_on_the_problem(visit, practice, problem_id):
    page = visit(practice, problem_id)
    double_tap(page, ".give-up")
    assert get_problem_id(page) == problem_id
    assert page.locator("#parts .key").count() == 1
    assert not page.is_visible("#solution")


def test_a_double_tap_shows_one_hint_and_moves_on_by_one_problem(visit, practice):
    page = visit(practice, "A1")
    double_tap(page, ".hint")
    assert page.locator(".steps > li").count() == 1
    page = visit(practice, "A1")
    double_tap(page, "#next")
    assert page.input_value("#topic") == "drawn"


def test_a_second_enter_stays_on_the_problem(visit, practice):
    page = visit(practice, "A1")
    page.fill("#parts .entry", "0.42")
    page.keyboard.press("Enter")
    page.keyboard.press("Enter")
    page.keyboard.press("Shift")  # which ends the debounce interval
    page.keyboard.press("Enter")
    assert get_problem_id(page) == "A1"


def test_an_arrow_key_on_the_exercise_list_keeps_the_attempt(visit, practice):
    page = visit(practice, "B2")
    page.fill("#parts .entry", "0.12")
    page.press("#topic", "ArrowDown")
    page.reload()
    page.press("#topic", "ArrowUp")
    assert (get_problem_id(page), page.input_value("#parts .entry")) == ("B2", "0.12")


def test_earlier_problems_can_be_revisited_with_their_work(visit, practice):
    page = visit(practice, "A2")
    page.fill("#parts .entry", "0.12")
    page.press("#another", "Space")
    second_id = get_problem_id(page)
    page.fill("#parts .entry", "0.34")
    page.press("#previous", "Space")
    assert (get_problem_id(page), page.input_value("#parts .entry")) == ("A2", "0.12")
    page.press("#next", "Space")
    assert (get_problem_id(page), page.input_value("#parts .entry")) == (second_id, "0.34")


@pytest.mark.parametrize(
    ("exercise", "expected"),
    [("kind: compare", "Split Q"), ("kind: pruning, ask: subtree", "t1, t2")],
)
def test_a_second_name_replaces_the_first_unless_a_list_is_asked_for(
    visit, write_bank, tmp_path, exercise, expected
):
    bank = write_bank(f"{{id: x, {exercise}}}")
    quizgen.generate(bank, formats="practice", versions=1, seed=1, out=tmp_path / "set")
    page = visit(tmp_path / "set" / "practice.html")
    page.locator(".names button").nth(0).click()
    page.locator(".names button").nth(1).click()
    assert page.input_value("#parts .entry") == expected


def test_progress_stored_without_a_history_of_attempts_loads(visit, practice):
    page = visit(practice)
    set_id, edition = page.evaluate("unpackSet().then((set) => [set.id, set.edition])")
    attempt = {"problem": "A1", "typed": ["0.5118"], "checked": ["0.5118"], "settled": []}
    record = {
        "edition": edition,
        "standings": [["drawn", {"tried": 3, "right": 3, "streak": 3}]],
        "slips": [],
        "seen": ["A1"],
        "attempt": attempt | {"steps": [0], "clean": False, "slips": [], "aim": ""},
        "exam": None,
    }
    item = [f"quizgen-practice-1-{set_id}", json.dumps(record)]
    page.evaluate("(item) => localStorage.setItem(...item)", item)
    page.reload()
    expect(page.locator("#parts .entry")).to_have_value("0.5118")
    assert page.locator(".steps > li").count() == 1
    page.click("#next")
    page.click("#to-summary")
    assert "1 of 5" in page.inner_text("#mastery")


def test_the_calculator_takes_the_entropy_conventions_and_names_each_error(visit, practice):
    expected_outcomes = {
        "0 log2(0)": "= 0",
        "-0/5 log2(0/5) - 1/2 log2(1/2)": "= 0.5",
        "e": "= 2.718281828",
        "ln(e^2)": "= 2",
        "2 log2(0)": "A logarithm needs a number above 0.",
        "log2(3/8": "A closing bracket “)” is missing.",
        "3/8)": "An opening bracket “(” is missing.",
        "sin(1)": "“sin” is unknown. Use log2, ln, log10, sqrt or e.",
        "1 +": "A number is missing after a sign or a bracket.",
        "1/0": "You cannot divide by 0.",
        "1/log2(1 - 1)": "That cannot be worked out.",
    }
    page = visit(practice)
    page.click("#calculator summary")
    outcomes = {}
    for expression in expected_outcomes:
        page.fill("#expression", expression)
        page.keyboard.press("Enter")
        outcomes[expression] = page.inner_text("#outcome")
    assert outcomes == expected_outcomes
