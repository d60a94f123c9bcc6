import gc
import json
import os
import subprocess
import sys
import weakref
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import quizgen
from quizgen import ArgumentError, BankError, StorageError, Student
from quizgen.rendering.formats import FORMATS

ROOT = Path(__file__).parents[2]
# The gain of the first exercise is 0.1245 bits, or 0.0863 nats.
BANK = """
title: Splits
exercises:
  - {id: fixed, kind: gain, split: [[4, 1], [2, 3]]}
  - {id: drawn, kind: gain}
"""
ROSTER = b"name,id\nAnn Lee,1\nBo Chen,2\n"


@pytest.fixture
def quizset():
    students = quizgen.load_roster(ROSTER).students
    return quizgen.generate_set(quizgen.load_bank(BANK), seed=1, students=students).quizset


def test_files_in_memory_equal_those_that_generate_writes(quizset, write_bank, tmp_path):
    (tmp_path / "roster.csv").write_bytes(ROSTER)
    options = {"formats": list(FORMATS), "reveal": True, "each": True}
    directory = quizgen.generate(
        write_bank(BANK), seed=1, roster=tmp_path / "roster.csv", out=tmp_path / "set", **options
    ).folder
    files = quizgen.render_set(quizset, **options).files | {"set.json": quizgen.encode_set(quizset)}
    paths = [path for path in directory.rglob("[!.]*") if path.is_file()]
    assert files == {path.relative_to(directory).as_posix(): path.read_bytes() for path in paths}


def test_a_decoded_set_equals_the_original_unless_a_key_was_changed(quizset):
    content = quizgen.encode_set(quizset)
    assert json.loads(quizgen.encode_set(quizgen.decode_set(content))) == json.loads(content)
    with pytest.raises(StorageError) as raised:
        quizgen.decode_set(content.replace(b'"0.1245"', b'"0.1246"'), name="upload.json")
    (diagnostic,) = raised.value.diagnostics
    assert (diagnostic.code, diagnostic.file) == ("corrupt-set", "upload.json")


def test_a_bank_error_has_a_code_a_line_and_a_key_path():
    with pytest.raises(BankError) as raised:
        quizgen.load_bank(BANK.replace("split:", "splt:"), name="week-3")
    (diagnostic,) = raised.value.diagnostics
    assert (diagnostic.code, diagnostic.file, diagnostic.line) == ("unknown-key", "week-3", 4)
    assert diagnostic.key_path == ("exercises", 0, "splt")


def test_a_bank_reads_only_the_files_that_it_is_given(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("other.yaml").write_text(BANK)
    text = "{title: T, exercises: [from: other.yaml]}"
    with pytest.raises(BankError, match=r"no file 'other\.yaml'"):
        quizgen.load_bank(text)
    bank = quizgen.load_bank(text, files={"other.yaml": BANK.encode()})
    assert [exercise.spec.id for exercise in bank.exercises] == ["fixed", "drawn"]


def test_the_practice_page_is_not_rendered_with_papers_unless_revealed(quizset):
    with pytest.raises(ArgumentError, match="`reveal=True`"):
        quizgen.render_set(quizset, "html,practice")


def test_an_added_student_changes_no_other_paper(quizset):
    extended = quizgen.add_students(quizset, [Student("3", "Cy Diaz")]).quizset
    assert extended.versions[:2] == quizset.versions
    assert extended.versions[2].student.name == "Cy Diaz"


def test_students_with_the_same_id_are_refused():
    with pytest.raises(ArgumentError, match="same id"):
        quizgen.generate_set(quizgen.load_bank(BANK), students=[Student("1", "Ann")] * 2)


def test_responses_accumulate_through_the_state(quizset):
    first = quizgen.grade_responses(quizset, {"a.csv": b"student,1,2\n1,0.1245,\n"})
    second = quizgen.grade_responses(
        quizset, {"b.csv": b"student,1,2\n2,0.0863,\n"}, state=first.state
    )
    assert [student.score for student in first.results.students] == [1, None]
    assert [student.score for student in second.results.students] == [1, 0]
    assert b"natural-log" in second.files["marks.csv"]
    assert {change.student for change in second.results.changes} == {"2"}


AUDITED_SCRIPT = """
import os, sys

def print_writes(event, arguments):
    is_write = event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR)
    if is_write or event in ("os.mkdir", "tempfile.mkstemp", "tempfile.mkdtemp"):
        print(event, arguments)

sys.addaudithook(print_writes)
import quizgen
from quizgen.rendering.formats import FORMATS

bank = quizgen.load_bank(sys.argv[1] + "  - {id: picture, kind: partition}")
students = quizgen.load_roster(b"name,id\\nAnn Lee,1").students
quizset = quizgen.generate_set(bank, seed=1, students=students).quizset
quizset = quizgen.decode_set(quizgen.encode_set(quizset))
files = quizgen.render_set(quizset, list(FORMATS), reveal=True, each=True).files
graded = quizgen.grade_responses(quizset, {"responses.xlsx": files["responses.xlsx"]})
graded = quizgen.grade_responses(quizset, {"a.csv": b"student,1\\n1,0.1245"}, state=graded.state)
print(files["key.pdf"][:4].decode(), graded.results.students[0].problems[0].parts[0].verdict)
"""


def test_the_in_memory_functions_write_no_file_and_create_no_directory(tmp_path):
    process = subprocess.run(
        [sys.executable, "-B", "-c", AUDITED_SCRIPT, BANK],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(ROOT), "TMPDIR": str(tmp_path)},
        capture_output=True,
        text=True,
    )
    assert (process.stdout, process.stderr) == ("%PDF correct\n", "")
    assert not list(tmp_path.iterdir())


EDITED_BANK = """
title: Edit NUMBER
wording: {counts.ask.gain: Question NUMBER.}
exercises:
  - {id: counts, kind: gain, style: choice}
  - {id: table, kind: root}
  - {id: formula, kind: formula, variables: {a: 1..9}, prompt: '{{ a }}?', answer: 2 * a + NUMBER}
"""


def render_preview(number):
    """Return the files for an edit, and weak references to the objects that the edit created."""
    bank = quizgen.load_bank(EDITED_BANK.replace("NUMBER", str(number)))
    files = quizgen.render_set(quizgen.generate_set(bank, seed=1).quizset, "html,tex").files
    return files, [weakref.ref(item) for item in (bank, bank.catalog, *bank.exercises)]


def count_instances(*types):
    gc.collect()
    return sum(isinstance(item, types) for item in gc.get_objects())


def test_previews_from_several_threads_equal_single_calls_and_are_freed():
    bank = quizgen.load_bank(BANK)
    render_preview(0)
    initial_count = count_instances(type(bank), type(bank.catalog))
    with ThreadPoolExecutor(4) as executor:
        previews = list(executor.map(render_preview, range(1, 13)))
    for number, (files, _) in enumerate(previews, 1):
        assert f"Question {number}." in files["worksheet.html"].decode()
        assert files == render_preview(number)[0]
    assert count_instances(type(bank), type(bank.catalog)) <= initial_count
    assert not any(reference() for _, references in previews for reference in references)


def test_a_gradebook_export_is_filled_from_its_bytes(quizset):
    export = b"name,id,Quiz\nAnn Lee,1,\nBo Chen,2,\n"
    responses = {"a.csv": b"student,1,2\n1,0.1245,\n"}
    graded = quizgen.grade_responses(quizset, responses, gradebook=export, column="Quiz")
    assert graded.files["gradebook.csv"] == export.replace(b"Lee,1,", b"Lee,1,1")
    assert not quizgen.grade_responses(quizset, {}, state=graded.state).results.notes


@pytest.mark.parametrize("language", ["en", "es"])
def test_the_note_of_a_platform_export_names_a_parameter_and_no_flag(language):
    bank = quizgen.load_bank(f"language: {language}{BANK}")
    (note,) = quizgen.render_set(quizgen.generate_set(bank, seed=1).quizset, "moodle").notes
    assert "`versions=30`" in note
