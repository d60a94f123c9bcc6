"""Reads Moodle XML and grades answers by Moodle's rules, with none of quizgen's code."""

import html
import re
from dataclasses import dataclass
from pathlib import Path
from xml.etree import ElementTree

# In percent. Moodle refuses a file that has any other, or its negative.
GRADES = [0, 5, 10, 11.11111, 12.5, 14.28571, 16.66667, 20, 25, 30, 33.33333, 40, 50, 60]
GRADES += [66.66667, 70, 75, 80, 83.33333, 90, 100]
_GAP = re.compile(r"\{(\d+):(NUMERICAL|MCV|MR):(.*?)(?<!\\)\}")
_ALTERNATIVE = re.compile(r"(?:=|%(-?[\d.]+)%)(.+?)(?:(?<!&)(?<!\\)#(.*))?")


@dataclass
class Answer:
    fraction: float
    text: str
    feedback: str
    tolerance: float = 0

    def matches_response(self, response_text: str) -> bool:
        if self.text == "*":
            return True
        centre = float(self.text)
        tolerance = self.tolerance + 1e-14 * max(self.tolerance, abs(centre), 1e-14)
        return centre - tolerance <= float(response_text) <= centre + tolerance


@dataclass
class Field:
    form: str  # NUMERICAL, MCV, MR or essay
    weight: float
    answers: list[Answer]

    def find_answer(self, response_text: str) -> Answer:
        return next(answer for answer in self.answers if answer.matches_response(response_text))

    def grade(self, response: str | list[int]) -> float:
        if isinstance(response, str):
            return self.find_answer(response).fraction
        return min(1, max(0, sum(self.answers[index].fraction for index in response)))


@dataclass
class Question:
    question_id: str
    category: str
    text: str
    solution: str
    fields: list[Field]
    element: ElementTree.Element


def _decode_text(text: str) -> str:
    return html.unescape(text).replace(r"\}", "}").replace(r"\#", "#")


def _parse_gap(weight: str, form: str, body: str) -> Field:
    answers = []
    for alternative in body.split("~"):
        percent, text, feedback = _ALTERNATIVE.fullmatch(alternative).groups()
        text, _, tolerance = text.partition(":") if form == "NUMERICAL" else (text, "", "")
        fraction = 1 if percent is None else float(percent) / 100
        answers.append(
            Answer(
                fraction, _decode_text(text), _decode_text(feedback or ""), float(tolerance or 0)
            )
        )
    return Field(form, int(weight), answers)


def _parse_field(element: ElementTree.Element) -> Field:
    answers = []
    for answer in element.findall("answer"):
        percent = float(answer.get("fraction"))
        assert any(abs(abs(percent) - grade) < 0.001 for grade in GRADES), percent
        texts = answer.findtext("text"), answer.findtext("feedback/text")
        answers.append(Answer(percent / 100, *texts, float(answer.findtext("tolerance", "0"))))
    choice_form = "MCV" if element.findtext("single") == "true" else "MR"
    form = {"numerical": "NUMERICAL", "multichoice": choice_form, "essay": "essay"}[
        element.get("type")
    ]
    return Field(form, float(element.findtext("defaultgrade")), answers)


def read_questions(path: Path) -> list[Question]:
    questions, category = [], ""
    for element in ElementTree.parse(path).getroot():
        if element.get("type") == "category":
            category = element.findtext("category/text")
            continue
        text = element.findtext("questiontext/text")
        cloze = element.get("type") == "cloze"
        fields = (
            [_parse_gap(*match) for match in _GAP.findall(text)]
            if cloze
            else [_parse_field(element)]
        )
        question_id = element.findtext("name/text").split()[0]
        solution = element.findtext("generalfeedback/text")
        questions.append(Question(question_id, category, text, solution, fields, element))
    return questions
