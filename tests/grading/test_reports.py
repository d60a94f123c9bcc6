import zipfile

from quizgen.cli import run_command


def test_grades_have_a_column_for_each_problem(exam):
    exam.grade(exam.header, f"Ann,A,{exam.correct_cells}", "Bo,B,0.12,0.5118")
    assert exam.read_text("grades.csv").splitlines() == [
        "student,score,out_of,1,2,3,name,version,review,provisional_score",
        "Ann,8,8,1,2,5,Ann,A,,",
        "Bo,0.5,8,0.5,0,0,Bo,B,yes,",
    ]


def test_an_error_carried_forward_earns_credit_and_the_page_says_so(exam):
    # 0.6 is wrong, but (0.6 + 0.971) / 2 = 0.7855, and 0.971 - 0.7855 = 0.1855.
    (student,) = exam.grade(exam.header, "Ann,A,,,0.9710,0.6,0.9710,0.7855,0.1855").students
    assert [part.score for part in student.problems[2].parts] == [1, 0, 1, 1, 1]
    assert exam.read_page("Ann").count("<strong>Follows from your earlier answer") == 2


def test_no_cell_runs_as_a_formula_and_no_text_becomes_markup(exam):
    names = ["=1+1", "+x", "-y", "@z", "＝w", "<b>Zoë", "../up", "CON", "x"]
    exam.grade("student,version,1,2", *(f"{name},A,=SUM(<i>),0.5118" for name in names))
    assert (exam.results_directory / "grades.csv").read_bytes().startswith(b"\xef\xbb\xbf")
    for name in ("grades.csv", "marks.csv", "review.csv"):
        assert not [c for row in exam.read_rows(name) for c in row.values() if c[:1] in [*"=+-@＝"]]
    pages = list((exam.results_directory / "feedback").iterdir())
    assert len({path.name.casefold() for path in pages}) == len(names)
    for path in [*pages, exam.results_directory / "report.html"]:
        assert not any(tag in path.read_text("utf-8") for tag in ("<b>Zo", "(<i>"))


def test_a_decimal_comma_set_has_semicolons_between_cells(make_exam):
    exam = make_exam(
        "title: T\ndecimal_comma: true\nexercises: [{id: g, kind: gain, split: '4,1|2,3'}]"
    )
    exam.grade("student;1", "Ann;0,12")
    assert exam.read_rows("grades.csv", delimiter=";")[0]["score"] == "0,5"


def test_feedback_holds_only_the_students_own_work_and_keys_only_on_request(exam):
    answers = "student,version,1", "Ann,A,0.0863", "Bobby,A,0.7777"
    exam.grade(*answers)
    page = exam.read_page("Ann")
    assert "0.0863" in page
    assert not any(secret in page for secret in ("Bobby", "0.7777", "0.1245"))
    exam.grade(*answers, solutions=True)
    assert "0.1245" in exam.read_page("Ann")


def test_the_command_reports_reviews_and_changes(exam, capsys):
    arguments = [
        "grade",
        str(exam.set_directory),
        str(exam.write_file("a.csv", "student,version,1", "Ann,A,?")),
    ]
    assert run_command(arguments) == 0
    assert "1  unreadable" in capsys.readouterr().out
    exam.write_adjustments("marks: {Ann: {1: 1}}")
    assert run_command(arguments) == 0
    assert "Ann, A1: 0/1 -> 1/1" in capsys.readouterr().out


def test_the_sheet_says_how_many_points_an_open_answer_has(make_exam):
    exam = make_exam("title: T\nexercises: [{id: why, kind: concept, form: why, points: 3}]")
    with zipfile.ZipFile(exam.set_directory / "responses.xlsx") as book:
        assert "from 0 to 3" in book.read("xl/worksheets/sheet1.xml").decode()


def test_the_pages_are_accessible_fit_a_phone_and_load_nothing(exam, browser, axe):
    rows = [f"S{n},{'AB'[n % 2]},{0.1245 if n % 3 else 0.0863},0.42,0.97,?" for n in range(24)]
    exam.grade(exam.header, *rows, solutions=True)
    with browser.new_page(viewport={"width": 320, "height": 640}) as page:
        requests = []
        page.on("request", lambda request: requests.append(request.url))
        files = [
            exam.results_directory / "report.html",
            exam.results_directory / "feedback" / "S0.html",
        ]
        for file in files:
            page.goto(file.as_uri())
            page.evaluate("document.querySelectorAll('details').forEach(d => d.open = true)")
            assert page.evaluate("document.documentElement.scrollWidth") == 320
            page.add_script_tag(path=axe)
            violations = page.evaluate("axe.run()")["violations"]
            assert [(v["id"], v["nodes"][0]["html"]) for v in violations] == []
        assert requests == [file.as_uri() for file in files]
