"""Build the files that platforms write, from plain values."""

import csv
import io

from quizgen.readers.files import parse_grid
from quizgen.readers.sources import InputFile


def encode_csv(rows, encoding="utf-8-sig", **dialect):
    output = io.StringIO()
    csv.writer(output, **dialect).writerows(rows)
    return output.getvalue().encode(encoding)


def build_grid(rows):
    return parse_grid(InputFile("download.csv", encode_csv(rows)))
