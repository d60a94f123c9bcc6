import pytest

from quizgen.errors import InputFileError
from quizgen.readers.files import parse_grid
from quizgen.readers.sources import MAX_FILE_BYTES, InputFile, read_input_file

FILES = {"iris.csv": b"top", "week/notes.yaml": b"notes", "week/iris.csv": b"nested"}


@pytest.fixture(params=["mapping", "directory"])
def bank(request, tmp_path):
    if request.param == "mapping":
        return InputFile.from_text("bank.yaml", "", FILES)
    (tmp_path / "week").mkdir()
    for name, content in (FILES | {"bank.yaml": b""}).items():
        (tmp_path / name).write_bytes(content)
    return read_input_file(tmp_path / "bank.yaml")


def get_error_code(function, *arguments):
    with pytest.raises(InputFileError) as caught:
        function(*arguments)
    return caught.value.diagnostics[0].code


@pytest.mark.parametrize("name", ["week/iris.csv", "week\\iris.csv", "./week/../week/iris.csv"])
def test_a_file_in_a_subdirectory_is_read(bank, name):
    assert bank.read_referenced_file(name).content == b"nested"


def test_a_referenced_file_is_confined_to_its_own_directory(bank):
    notes = bank.read_referenced_file("week/notes.yaml")
    assert notes.read_referenced_file("iris.csv").content == b"nested"
    assert get_error_code(notes.read_referenced_file, "../iris.csv") == "file-outside-directory"


def test_a_missing_file_gets_the_nearest_name(bank):
    with pytest.raises(InputFileError, match=r"Did you mean 'iris\.csv'"):
        bank.read_referenced_file("irs.csv")


def test_the_size_limit_is_inclusive(bank):
    assert bank.read_referenced_file("iris.csv", 3).content == b"top"
    assert get_error_code(bank.read_referenced_file, "iris.csv", 2) == "file-too-large"


def test_content_in_memory_has_the_size_limit_of_a_file():
    assert get_error_code(parse_grid, InputFile("t", bytes(MAX_FILE_BYTES + 1))) == "file-too-large"


def test_a_missing_path_and_a_directory_have_different_codes(tmp_path):
    assert get_error_code(read_input_file, tmp_path / "none.csv") == "file-not-found"
    assert get_error_code(read_input_file, tmp_path) == "unreadable-file"
