"""Decode the bytes of a user's file. Every reader of users' text calls `decode_text`."""

import codecs
import re
from itertools import islice
from typing import NamedTuple

lazy import chardet

from quizgen.errors import InputFileError, Location
from quizgen.model.blocks import Text
from quizgen.readers.sources import InputFile
from quizgen.text.catalog import MessageCatalog

# Unicode, and the code pages in which Excel saves CSV on Windows and macOS.
# cp1257 is omitted because chardet prefers it to cp1252 for names such as Zoë and François.
# chardet detects short Turkish text only as iso8859-9, which `prefer_superset` reports as cp1254.
ENCODINGS = """
    ascii utf-8 utf-8-sig utf-16 utf-16-le utf-16-be utf-32
    cp1252 cp1250 cp1251 cp1253 cp1254 iso8859-9 cp1255 cp1256 cp1258 cp874
    cp932 cp949 gb18030 big5hkscs mac-roman
""".split()  # noqa: SIM905
_NON_ASCII_WORD = re.compile(r"[^\x00-\x7f][^\s,;|\"]{0,20}")
_WORD_END = re.compile(r"[^\s,;|\"]*\Z")
_SAMPLE_WORD_COUNT = 6
_DEFAULT_ADVICE = "Give the file's encoding in `encoding=...`, or save it as UTF-8."


class DecodedText(NamedTuple):
    """`text.encode(encoding)` restores the file. `encoding` is a Python codec name."""

    text: str
    encoding: str

    def format_sample(self) -> str:
        """Return the first few distinct words of `text` that have non-ASCII characters."""
        words = dict.fromkeys(
            _WORD_END.findall(self.text[max(0, match.start() - 20) : match.start()])[0] + match[0]
            for match in islice(_NON_ASCII_WORD.finditer(self.text), 1000)
        )
        return ", ".join(islice(words, _SAMPLE_WORD_COUNT))

    def build_notes(self, name: str, catalog: MessageCatalog) -> tuple[Text, ...]:
        """Return a note with the encoding and a sample, if the text depends on a code page."""
        if self.encoding.startswith("utf") or self.text.isascii():
            return ()
        sample = self.format_sample()
        return (catalog("datafile.encoding", name=name, encoding=self.encoding, sample=sample),)


def decode_text(
    file: InputFile, encoding: str | None = None, *, advice: str = _DEFAULT_ADVICE
) -> DecodedText:
    """Decode `file` in `encoding`, or else in the detected one.

    Raise InputFileError if that fails. The message for an invalid byte ends with `advice`.
    """
    encoding = encoding or _detect_encoding(file)
    try:
        return DecodedText(file.content.decode(encoding), codecs.lookup(encoding).name)
    except UnicodeDecodeError as error:
        raise InputFileError(
            f"the byte 0x{error.object[error.start]:02X} is not valid in the encoding "
            f"'{encoding.removesuffix('-sig')}'. {advice}",
            code="invalid-encoding",
            location=Location(file.name, error.object.count(b"\n", 0, error.start) + 1),
        ) from None
    except LookupError, ValueError:
        raise InputFileError(
            f"'{encoding}' is not a known text encoding. "
            "Examples are utf-8, cp1252, cp1250, mac-roman and gbk.",
            code="unknown-encoding",
            location=file.name,
        ) from None


def _detect_encoding(file: InputFile) -> str:
    result = chardet.detect(
        file.content,
        max_bytes=len(file.content) + 1,
        include_encodings=ENCODINGS,
        prefer_superset=True,
        compat_names=False,
        no_match_encoding=None,
    )
    if result["encoding"] is None:
        raise InputFileError(
            "is neither text nor a spreadsheet, or its encoding is not known. "
            "Save it as CSV UTF-8 or xlsx.",
            code="unsupported-format",
            location=file.name,
        )
    return result["encoding"]
