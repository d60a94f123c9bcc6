import inspect
from dataclasses import fields

import quizgen

EXPECTED_CLASSES = """
ArgumentError Bank BankError Diagnostic InputFileError Location QuizSet
QuizgenError StorageError Student UnprintableError
"""
EXPECTED_SIGNATURES = """
add_students(quizset, students, *, versions=None, avoid=(), workers=None)
audit(source, claims, *, measure=None, base=None, **options)
banks()
check(set=None, problem=None, answer=None, *, earlier=None, split=None, table=None, attribute=None,
    threshold=None, quantity=None, measure=None, base='2', places=4, **options)
decode_set(content, *, name='set.json', workers=None)
encode_set(quizset)
generate(*banks, count=None, versions=None, seed=None, only=None, style=None, formats=None,
    roster=None, encoding=None, sheet=None, name_column=None, id_column=None, avoid=(), out=None,
    force=False, reveal=False, each=False, paper=None, templates=None, workers=None, progress=None)
generate_set(*banks, count=None, versions=None, seed=None, only=None, students=(), avoid=(),
    practice=False, workers=None, progress=None)
grade(set, *responses, out=None, adjustments=None, solutions=None, templates=None, replace=False,
    encoding=None, gradebook=None, column=None, column_max=None, workers=None, progress=None)
grade_responses(quizset, responses, *, state=None, adjustments=None, solutions=None, encoding=None,
    gradebook=None, column=None, column_max=None, workers=None, progress=None)
lint(*banks, variants=1000, only=None, workers=None)
load_bank(text, *, name='bank.yaml', files=None, style=None)
load_roster(content, *, name='roster', encoding=None, sheet=None, name_column=None, id_column=None)
new(name)
practice(*banks, only=None, style=None, seed=None, count=None, exam=False, minutes=None,
    answers=None, output=None)
render(set, formats=None, *, reveal=False, each=False, paper=None, templates=None, workers=None,
    progress=None)
render_set(quizset, formats, *, reveal=False, each=False, paper=None, workers=None, progress=None)
schema()
solve(source, *, measure=None, base='2', places=4, tree=False, two_way=False, max_depth=None,
    formats=None, out=None, **options)
watch(*banks, out=None, seed=None, force=False, pause=<built-in function sleep>, **options)
"""


def format_signature(name):
    """Return the function's name and parameters, without annotations."""
    signature = inspect.signature(getattr(quizgen, name))
    parameters = [item.replace(annotation=item.empty) for item in signature.parameters.values()]
    return f"{name}{inspect.Signature(parameters)}"


def test_the_public_functions_keep_their_names_and_signatures():
    actual = [format_signature(name) for name in quizgen.__all__ if name.islower()]
    assert actual == EXPECTED_SIGNATURES.replace("\n    ", " ").strip().splitlines()


def test_the_public_classes_keep_their_names():
    classes = [getattr(quizgen, name) for name in quizgen.__all__ if not name.islower()]
    assert [cls.__name__ for cls in classes] == EXPECTED_CLASSES.split()


def test_every_error_is_a_quizgen_error_and_a_value_error():
    for name in quizgen.__all__:
        if name.endswith("Error"):
            assert {quizgen.QuizgenError, ValueError} <= set(getattr(quizgen, name).__mro__)


def test_the_result_of_generate_keeps_its_fields(tmp_path):
    result = quizgen.generate(count=1, formats="html", out=tmp_path)
    assert [field.name for field in fields(result)] == ["set", "folder", "files", "notes"]
