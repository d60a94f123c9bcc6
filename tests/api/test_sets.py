import re
import shutil
import subprocess
import zipfile

import pytest

from quizgen import QuizgenError, generate, grade, render
from quizgen.readers.files import parse_grid
from quizgen.readers.sources import read_input_file

BANK = "title: T\nexercises: [{id: g, kind: gain, branches: 2, classes: 2, counts: 1..4}]"


@pytest.fixture
def write_roster(tmp_path):
    def write(student_count):
        rows = "".join(f"Student {number},{1000 + number}\n" for number in range(student_count))
        (tmp_path / "roster.csv").write_text(f"name,id\n{rows}")
        return tmp_path / "roster.csv"

    return write


def list_splits(versions):
    """Return each version's split, in a form that ignores the order of branches and classes."""
    splits = (version.problems[0].data["split"] for version in versions)
    return [str(min(sorted(split), sorted(row[::-1] for row in split))) for split in splits]


@pytest.mark.parametrize("is_practice_first", [False, True])
def test_a_latecomer_never_gets_a_problem_from_the_practice_page(
    write_bank, write_roster, tmp_path, is_practice_first
):
    bank, quiz, page = write_bank(BANK), tmp_path / "quiz", tmp_path / "page"
    if is_practice_first:
        practice = generate(bank, formats="practice", out=page)
        generate(bank, roster=write_roster(10), avoid=page, formats="html", out=quiz)
    else:
        generate(bank, roster=write_roster(10), formats="html", out=quiz)
        practice = generate(bank, avoid=quiz, formats="practice", out=page)
    shutil.rmtree(page)
    versions = generate(bank, roster=write_roster(40), out=quiz).set.versions
    assert len(versions) == 40
    assert set(list_splits(versions)).isdisjoint(list_splits(practice.set.versions))


def test_versions_added_by_the_same_command_avoid_the_practice_page(write_bank, tmp_path):
    bank, quiz = write_bank(BANK), tmp_path / "quiz"
    generate(bank, seed=1, versions=5, formats="html", out=quiz)
    practice = generate(bank, avoid=quiz, formats="practice", out=tmp_path / "page")
    versions = generate(bank, seed=1, versions=30, formats="html", out=quiz).set.versions
    assert len(versions) == 30
    assert set(list_splits(versions)).isdisjoint(list_splits(practice.set.versions))


@pytest.mark.parametrize("given_to", ["generate", "render"])
def test_latecomers_get_the_templates_after_their_directory_has_gone(
    write_bank, write_roster, tmp_path, given_to
):
    templates, quiz = tmp_path / "mine", tmp_path / "quiz"
    (templates / "html").mkdir(parents=True)
    (templates / "html" / "heading.html").write_text('{% include "crest.html" %}')
    (templates / "crest.html").write_text("<p>Department of Statistics</p>")
    (templates / "notes.txt").write_text("Private notes")
    options = {"templates": templates} if given_to == "generate" else {}
    generate(write_bank(BANK), roster=write_roster(2), formats="html", out=quiz, **options)
    if given_to == "render":
        render(quiz, "html", templates=templates)
    shutil.rmtree(templates)
    generate(roster=write_roster(3), out=quiz)
    assert (quiz / "worksheet.html").read_text().count("Department of Statistics") == 3
    assert "Private notes" not in (quiz / "set.json").read_text()
    render(quiz, "html", templates="builtin")
    assert "Department" not in (quiz / "worksheet.html").read_text()


def test_students_share_versions_in_rotation_and_each_gets_a_named_paper(
    write_bank, write_roster, tmp_path
):
    quiz = tmp_path / "quiz"
    first = generate(
        write_bank(BANK), roster=write_roster(5), versions=3, formats="html", each=True, out=quiz
    )
    result = generate(roster=write_roster(7), out=quiz)
    assert list_splits(result.set.versions) == list_splits(first.set.versions)
    assert [[student.id for student in version.students] for version in result.set.versions] == [
        ["1000", "1003", "1006"],
        ["1001", "1004"],
        ["1002", "1005"],
    ]
    printed = re.findall(r"Student (\d)", (quiz / "worksheet.html").read_text())
    assert list(dict.fromkeys(printed)) == list("0123456")
    assert len(list((quiz / "papers-html").iterdir())) == 7
    assert "Student 0" not in (quiz / "key.html").read_text()


@pytest.mark.skipif(not shutil.which("pdftotext"), reason="needs Poppler")
def test_namesakes_who_share_a_version_each_get_a_pdf(write_bank, tmp_path):
    (tmp_path / "roster.csv").write_text("name,id\nSame Name,71\nSame Name,72\n")
    options = {"roster": tmp_path / "roster.csv", "versions": 1, "formats": "pdf", "each": True}
    result = generate(write_bank(BANK), out=tmp_path / "quiz", **options)
    texts = [
        subprocess.check_output(["pdftotext", path, "-"], text=True)
        for path in sorted((result.folder / "papers-pdf").iterdir())
    ]
    assert [re.search(r"Same Name \((\d+)", text)[1] for text in texts] == ["71", "72"]


@pytest.mark.parametrize(
    "exercise",
    ["kind: gain-steps, branches: 2..4", "kind: grow-tree, rows: 8..12, depth: 2, ask: splits"],
)
def test_every_version_is_worth_the_same(write_bank, write_roster, tmp_path, exercise):
    bank = write_bank(f"{{id: a, {exercise}}}")
    generate(bank, versions=8, seed=1, formats="html", out=tmp_path / "quiz")
    versions = generate(roster=write_roster(8), out=tmp_path / "quiz").set.versions
    totals = [sum(part.points for part in version.problems[0].parts) for version in versions]
    assert totals == pytest.approx([totals[0]] * 16)


@pytest.mark.parametrize("versions", [None, 1])
def test_a_corrected_roster_renames_a_paper_and_keeps_its_problems(write_bank, tmp_path, versions):
    roster, quiz = tmp_path / "roster.csv", tmp_path / "quiz"
    roster.write_text("name,id\nFrist Studnet,1\nSecond Student,2\n")
    options = {"roster": roster, "versions": versions, "out": quiz}
    first = generate(write_bank(BANK), formats="html", each=True, **options)
    roster.write_text("name,id\nFirst Student,1\nSecond Student,2\n")
    assert list_splits(generate(**options).set.versions) == list_splits(first.set.versions)
    assert "Frist" not in (quiz / "worksheet.html").read_text()
    assert min((quiz / "papers-html").iterdir()).name == "paper-A-First-Student.html"
    assert len(list((quiz / "papers-html").iterdir())) == 2


VARIED_BANK = "title: T\nexercises: [{id: g, kind: gain, branches: 2..4, classes: 2..4, repeat: 2}]"
# The key of the first exercise is 0.1245, and the third has five parts.
FIXED_BANK = """
title: Splits
exercises:
  - {id: first, kind: gain, split: [[4, 1], [2, 3]]}
  - {id: second, kind: gain, split: [[2, 0], [1, 2]], points: 2}
  - {id: steps, kind: gain-steps, split: [[4, 1], [2, 3]]}
"""
RESPONSES = "student,1,2,3a,3b,3c,3d,3e\nBo,0.1245\n"
TWELVE_NAMES = [f"S{number}" for number in range(12)]


@pytest.fixture
def enrol(write_bank, tmp_path):
    """Generates a set for the rows of a roster. With no bank, it adds them to that set."""

    def generate_with_roster(rows, bank=None, **options):
        (tmp_path / "roster.csv").write_text("\n".join(rows) + "\n")
        banks = [write_bank(bank)] if bank else []
        options |= {"seed": 1, "formats": "html"} if bank else {}
        return generate(*banks, roster=tmp_path / "roster.csv", out=tmp_path / "set", **options)

    return generate_with_roster


def read_cells(path):
    return [list(row.cells) for row in parse_grid(read_input_file(path)).rows]


def test_a_late_student_changes_no_other_paper_even_if_the_bank_has_gone(enrol, tmp_path):
    first = enrol(["Bo", "Cy"], VARIED_BANK)
    (tmp_path / "bank.yaml").unlink()
    extended = enrol(["Abe", "Cy"]).set
    assert (extended.id, extended.versions[:2]) == (first.set.id, first.set.versions)
    assert extended.versions[2].student.name == "Abe"
    assert "Abe" in (first.folder / "worksheet.html").read_text("utf-8")
    rows = read_cells(first.folder / "responses.xlsx")
    assert [row[0] for row in rows] == ["student", "Bo", "Cy", "Abe"]


def test_the_same_command_adds_a_student_but_another_bank_is_refused(enrol, tmp_path):
    options = {"roster": tmp_path / "roster.csv", "out": enrol(["Bo"], VARIED_BANK).folder}
    options["roster"].write_text("Abe\nBo\n")
    with pytest.raises(QuizgenError, match=r"different set.*give only `roster=...` and `out=...`"):
        generate("entropy", **options)
    extended = generate(tmp_path / "bank.yaml", **options).set
    assert [version.student.name for version in extended.versions] == ["Bo", "Abe"]


def test_a_class_and_its_latecomers_get_the_same_shapes_with_distinct_numbers(enrol):
    enrol(TWELVE_NAMES, VARIED_BANK)
    versions = enrol(["Abe", "Bo"]).set.versions
    for index in range(2):
        splits = [version.problems[index].data["split"] for version in versions]
        assert len({(len(split), len(split[0])) for split in splits}) == 1
        assert len(set(map(str, splits))) == 14


def test_papers_with_trees_of_different_sizes_are_worth_the_same(enrol):
    versions = enrol(TWELVE_NAMES, "{id: t, kind: grow-tree, rows: 9..12, depth: 2}").set.versions
    totals = {sum(part.points for part in version.problems[0].parts) for version in versions}
    assert len(totals) == 1


def test_extra_versions_are_spares(enrol):
    versions = enrol(["Bo", "Cy"], FIXED_BANK, versions=3).set.versions
    assert [bool(version.student) for version in versions] == [True, True, False]


def test_the_workbook_has_text_cells_and_can_be_graded_as_it_is(enrol):
    result = enrol(["name,id", "=Ann,007"], FIXED_BANK)
    workbook = result.folder / "responses.xlsx"
    header, row = read_cells(workbook)
    assert header[:-1] == ["student", "name", "version", "1", "2", "3a", "3b", "3c", "3d", "3e"]
    assert header[-1] == f"set {result.set.id}"
    assert row[:3] == ["007", "=Ann", "A"]
    with zipfile.ZipFile(workbook) as archive:
        styles = archive.read("xl/styles.xml").decode().partition("<cellXfs")[2]
        grid = archive.read("xl/worksheets/sheet1.xml").decode()
    formats = re.findall(r'<xf numFmtId="([0-9]+)"', styles)
    for tag in re.findall("<(?:c|col) [^>]*>", grid):
        style = re.search(r' (?:s|style)="([0-9]+)"', tag)[1]
        assert formats[int(style)] == "49"  # the built-in format for text
    assert '<c r="J2"' in grid
    assert [student.score for student in grade(result.folder, workbook).students] == [None]


def test_a_filled_in_workbook_is_never_overwritten(enrol):
    directory = enrol(["Bo"], FIXED_BANK).folder
    workbook, addition = directory / "responses.xlsx", directory / "responses-B.xlsx"
    workbook.write_text(RESPONSES)
    enrol(["Bo", "Cy"])
    assert workbook.read_text() == RESPONSES
    assert [row[:2] for row in read_cells(addition)][1:] == [["Cy", "B"]]
    students = grade(directory, workbook, addition).students
    assert {student.id: student.score for student in students} == {"Bo": 1, "Cy": None}
    generate(count=1, formats="html", out=directory, force=True)
    assert (directory / "responses-kept-1.xlsx").read_text() == RESPONSES


def test_the_paper_size_is_kept_for_latecomers_and_later_formats(enrol):
    directory = enrol(["Bo"], VARIED_BANK, paper="letter").folder
    enrol(["Cy"], VARIED_BANK)
    assert len(render(directory, "tex").set.versions) == 2
    assert "letterpaper" in (directory / "worksheet.tex").read_text("utf-8")


def test_a_latecomer_on_a_shared_version_gets_a_workbook_with_only_their_row(enrol):
    directory = enrol(["Bo", "Cy", "Di"], FIXED_BANK, versions=2).folder
    rows = [row[:2] for row in read_cells(directory / "responses.xlsx")][1:]
    assert rows == [["Bo", "A"], ["Cy", "B"], ["Di", "A"]]
    (directory / "responses.xlsx").write_text(RESPONSES)
    enrol(["Bo", "Cy", "Di", "Ed"])
    assert [row[:2] for row in read_cells(directory / "responses-B.xlsx")][1:] == [["Ed", "B"]]
