"""Reads a Canvas package and grades answers by Canvas's rules, with none of quizgen's code."""

from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal
from pathlib import Path
from xml.etree import ElementTree
from zipfile import ZipFile


def to_fixed(response_text: str) -> Decimal:
    """JavaScript's `toFixed(4)`, which Canvas applies in the browser."""
    return Decimal(float(response_text)).quantize(Decimal("0.0001"), ROUND_HALF_UP)


@dataclass
class Item:
    question_id: str
    form: str
    text: str
    options: dict[str, str]
    correct: set[str]
    ranges: list[tuple[Decimal, Decimal]]
    feedback: dict[str, str]

    def grade(self, response: str | list[int]) -> float:
        if self.form == "short_answer_question":
            return float(response.strip() in self.correct)
        if isinstance(response, str):
            rounded = to_fixed(response)
            return float(any(low <= rounded <= high for low, high in self.ranges))
        selected = {list(self.options)[index] for index in response}
        if self.form == "multiple_choice_question":
            return float(selected <= self.correct)
        return max(0, len(selected & self.correct) - len(selected - self.correct)) / len(
            self.correct
        )


@dataclass
class Group:
    title: str
    pick: int
    points: float
    items: list[Item]


def _parse_item(element: ElementTree.Element) -> Item:
    fields = {
        field.findtext("{*}fieldlabel"): field.findtext("{*}fieldentry")
        for field in element.findall(".//{*}qtimetadatafield")
    }
    conditions = element.findall(".//{*}respcondition")
    scoring = [each for each in conditions if each.find("{*}setvar") is not None]
    paths = "{*}conditionvar/{*}varequal", "{*}conditionvar/{*}and/{*}varequal"
    return Item(
        element.get("title").split()[0],
        fields["question_type"],
        element.findtext("{*}presentation/{*}material/{*}mattext"),
        {
            label.get("ident"): label.findtext(".//{*}mattext")
            for label in element.findall(".//{*}render_choice/{*}response_label")
        },
        {equal.text for each in scoring for path in paths for equal in each.findall(path)},
        [  # Canvas takes every range as right, whatever it scores
            (Decimal(low), Decimal(each.findtext(".//{*}varlte")))
            for each in conditions
            if (low := each.findtext(".//{*}vargte"))
        ],
        {
            feedback.get("ident"): feedback.findtext(".//{*}mattext")
            for feedback in element.findall("{*}itemfeedback")
        },
    )


def read_groups(path: Path) -> list[Group]:
    with ZipFile(path) as package:
        manifest = ElementTree.fromstring(package.read("imsmanifest.xml"))
        quiz = manifest.find(".//{*}resource[@type='imsqti_xmlv1p2']/{*}file").get("href")
        root = ElementTree.fromstring(package.read(quiz))
    return [
        Group(
            section.get("title"),
            int(section.findtext(".//{*}selection_number")),
            float(section.findtext(".//{*}points_per_item")),
            [_parse_item(item) for item in section.findall("{*}item")],
        )
        for section in root.findall("{*}assessment/{*}section/{*}section")
    ]


def read_items(path: Path) -> dict[str, Item]:
    return {item.question_id: item for group in read_groups(path) for item in group.items}
