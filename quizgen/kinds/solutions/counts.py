"""The worked steps of an impurity or a gain under any method, and the picture of a split."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from quizgen.kinds.solutions.descriptions import ScenarioLabels
from quizgen.maths import impurity
from quizgen.maths.exact import format_exact, format_log_latex
from quizgen.maths.impurity import Counts, GainBreakdown, Method, Number, Split, is_pure
from quizgen.maths.rounding import format_fixed, round_float, round_to_scaled_int
from quizgen.model import blocks
from quizgen.model.blocks import Box, Inline, Label, Line, Math, Num, Picture, Shape, Step, Text
from quizgen.model.stored import NumericValue
from quizgen.text.catalog import MessageCatalog
from quizgen.text.printer import render_plain

SYMBOLS = {"entropy": "H", "gini": "G", "error": "E", "deviance": "D"}
_MAX_DIGITS = 12
_MAX_EXACT_FORM_LENGTH = 160  # characters of LaTeX

# Intermediate values have two more places than the key. They get more where a reader who repeats
# the arithmetic from the printed values would otherwise round to another result.


class FormattedBreakdown(NamedTuple):
    divisor: str
    parent: str
    weighted: str
    gain: str
    children: list[str]


def _get_digit_range(places: int) -> range:
    return range(places + 2, min(places + 7, _MAX_DIGITS + 1))


@lru_cache(maxsize=1 << 14)
def _format_intermediate(value: float, digits: int) -> str:
    return format_fixed(value, digits) if abs(value - round(value)) > 1e-13 else str(round(value))


def format_intermediate_value(value: float, places: int) -> str:
    """Return `value` with enough digits to round to the same result at `places`."""
    rounded = round_to_scaled_int(value, places)
    for digits in _get_digit_range(places):
        if round_to_scaled_int(float(format_fixed(value, digits)), places) == rounded:
            return _format_intermediate(value, digits)
    return _format_intermediate(value, places + 2)


def compute_rounded_breakdown(
    breakdown: GainBreakdown, sizes: Counts, method: Method, digits: int
) -> GainBreakdown:
    """Return `breakdown` recomputed with each intermediate value rounded to `digits` places."""
    parent = round_float(breakdown.parent, digits)
    children = [round_float(child, digits) for child in breakdown.children]
    weighted = round_float(impurity.compute_weighted_mean(children, sizes, method), digits)
    gain = round_float(parent - weighted, digits)
    divisor = breakdown.divisor and round_float(breakdown.divisor, digits)
    score = gain / divisor if divisor else gain
    return GainBreakdown(parent, children, weighted, gain, divisor, score)


def _round_breakdown(breakdown: GainBreakdown, places: int) -> list[int]:
    values = breakdown.score, breakdown.weighted, breakdown.parent, *breakdown.children
    return [round_to_scaled_int(value, places) for value in values]


def _list_steps(breakdown: GainBreakdown) -> Iterable[Number]:
    return breakdown.parent, breakdown.weighted, breakdown.gain, *breakdown.children


def format_breakdown(split: Split, method: Method, places: int) -> FormattedBreakdown:
    """Return the intermediate values of a gain, as decimals if they add up, or else exactly."""
    precise, sizes = impurity.compute_gain_breakdown(split, method), tuple(map(sum, split))
    is_rational, texts = method.formula in ("gini", "error"), []
    for digits in _get_digit_range(places):
        rounded = compute_rounded_breakdown(precise, sizes, method, digits)
        if is_rational and _round_breakdown(rounded, digits) != _round_breakdown(precise, digits):
            break  # rounded thirds never add up, however many digits they have
        has_same_sign = rounded.gain >= 0 or precise.gain < -1e-12
        if has_same_sign and _round_breakdown(rounded, places) == _round_breakdown(precise, places):
            texts = [_format_intermediate(value, digits) for value in _list_steps(rounded)]
            break
    if not texts:
        arithmetic = impurity.RATIONAL if is_rational else impurity.EXACT
        for value in _list_steps(impurity.compute_gain_breakdown(split, method, arithmetic)):
            latex = format_exact(value)[1]
            texts.append(f"({latex})" if " " in latex else latex)
    parent, weighted, gain, *children = texts
    divisor = _format_intermediate(rounded.divisor or 0.0, digits)
    return FormattedBreakdown(divisor, parent, weighted, gain, children)


def _format_terms(counts: Counts, method: Method, places: int) -> tuple[list[str], str]:
    """Return each class's term of an entropy, and their sum. Other measures have no terms."""
    value, terms = impurity.compute_impurity(counts, method), []
    if method.formula == "entropy":
        terms = [impurity.compute_impurity((n,), method, total=sum(counts)) for n in counts if n]
    for digits in _get_digit_range(places):
        scaled_total = sum(round_to_scaled_int(term, digits) for term in terms or [value])
        total = Fraction(scaled_total, 10**digits)
        if round_to_scaled_int(total, places) == round_to_scaled_int(value, places):
            break
    texts = [_format_intermediate(term, digits) for term in terms]
    return texts, _format_intermediate(float(total), digits)


# Formulas and steps


@lru_cache(maxsize=1 << 14)
def _format_node_formula(counts: Counts, method: Method, total: int = 0) -> str:
    """Return the LaTeX of the impurity of `counts`, with `total` or else their sum as divisor."""
    log, size = format_log_latex(method.base), total or sum(counts)
    ratios = [(count, rf"\frac{{{count}}}{{{size}}}") for count in counts if count]
    if method.formula == "gini":
        return "1" + "".join(rf" - \left({p}\right)^2" for _, p in ratios)
    if method.formula == "error":
        return rf"1 - \frac{{{max(counts)}}}{{{size}}}"
    if method.formula == "deviance":
        return rf"-2\left({' + '.join(f'{count}{log}{p}' for count, p in ratios)}\right)"
    return "".join(f"-{p}{log}{p}" for _, p in ratios)


def _format_mean_formula(values: Sequence[str], sizes: Counts, method: Method) -> str:
    if method.weights == "none":
        return " + ".join(values)
    if method.weights == "equal":
        return rf"\frac{{{' + '.join(values)}}}{{{len(values)}}}"
    terms = zip(sizes[::-1] if method.weights == "swapped" else sizes, values, strict=True)
    return " + ".join([rf"\frac{{{size}}}{{{sum(sizes)}}} \times {value}" for size, value in terms])


def get_measure_name(method: Method, catalog: MessageCatalog) -> Text:
    return catalog(f"working.measure.{method.formula}")


def get_gain_name(method: Method, catalog: MessageCatalog) -> Text:
    return catalog(f"working.gain.{'ratio' if method.divisor != 'none' else method.formula}")


def build_math_line(latex: str) -> Text:
    return Text("{{ maths }}", {"maths": Math(latex)})


def build_node_line(
    name: Inline,
    symbol: str,
    counts: Counts,
    value: str,
    method: Method,
    catalog: MessageCatalog,
    parent: Counts = (),
) -> Text:
    """Return the line that computes a node's impurity. A wrong `method` may use its `parent`."""
    total = sum(parent) if method.child_counts == "over-parent" else 0
    if parent and method.child_counts == "parent":
        key, equation = "node", f"{_format_node_formula(parent, method)} = {value}"
    elif not any(counts):
        key, equation = "empty-node", "0"
    elif is_pure(counts) and not total:
        key, equation = "pure-node", value
    else:
        key = "node-with-zero" if 0 in counts else "node"
        equation = f"{_format_node_formula(counts, method, total)} = {value}"
    maths = Math(f"{symbol} = {equation}")
    return catalog(f"working.{key}", name=name, counts=", ".join(map(str, counts)), maths=maths)


def build_conclusion(key: NumericValue, catalog: MessageCatalog, places: int) -> Text:
    """Return the rounded `key`, after its exact form unless that is an integer or very long."""
    answer = catalog.count("working.rounded", places, answer=Num(key.rounded))
    if key.exact.isdigit() or len(key.latex) > _MAX_EXACT_FORM_LENGTH:
        return answer
    return catalog("working.exactly", exact=Math(key.latex), rounded=answer)


def build_split_steps(
    split: Split,
    method: Method,
    places: int,
    branches: Sequence[Inline],
    catalog: MessageCatalog,
    key: NumericValue | None = None,
) -> list[Step]:
    """Return the steps that `method.report` needs, ending with `key` if it is given.

    Each step's `part` is `parent`, `children`, `weighted` or `gain`.
    """
    texts, symbol = format_breakdown(split, method, places), SYMBOLS[method.formula]
    parent, sizes = impurity.compute_parent_counts(split), tuple(map(sum, split))
    measure = get_measure_name(method, catalog)

    def build_step(title: str, part: str, *lines: Text) -> Step:
        return Step(catalog(f"working.{title}-step", measure=measure), lines, part)

    children = enumerate(zip(branches, split, texts.children, strict=True), 1)
    child_lines = [
        build_node_line(name, f"{symbol}_{{{number}}}", counts, value, method, catalog, parent)
        for number, (name, counts, value) in children
    ]
    mean = f"{symbol}_w = {_format_mean_formula(texts.children, sizes, method)} = {texts.weighted}"
    mean_title = "sum" if method.formula == "deviance" else "mean"
    mean_step = build_step(mean_title, "weighted", build_math_line(mean))
    steps = [build_step("children", "children", *child_lines), mean_step]
    conclusion = [build_conclusion(key, catalog, places)] if key else []
    if method.report == "weighted":
        sizes_line = catalog("working.sizes-are", sizes=catalog.join(sizes), n=sum(sizes))
        steps.insert(0, Step(catalog("working.sizes"), [sizes_line]))
        return [*steps, build_step("round", "weighted", *conclusion)] if key else steps
    line = build_node_line(catalog("working.parent"), symbol, parent, texts.parent, method, catalog)
    steps.insert(0, build_step("parent", "parent", line))
    difference = f"{symbol} - {symbol}_w = {texts.parent} - {texts.weighted} = {texts.gain}"
    if method.divisor == "none":
        return [*steps, build_step("gain", "gain", build_math_line(difference), *conclusion)]
    steps.append(build_step("gain", "gain", build_math_line(difference)))
    lines = [build_node_line(catalog("working.sizes"), "S", sizes, texts.divisor, method, catalog)]
    if float(texts.divisor):
        ratio = format_fixed(impurity.compute_gain_breakdown(split, method).score, places)
        lines.append(build_math_line(rf"{texts.gain} \div {texts.divisor} \approx {ratio}"))
    return [*steps, build_step("ratio", "gain", *lines, *conclusion)]


def build_node_steps(
    counts: Counts, method: Method, places: int, catalog: MessageCatalog, key: NumericValue | None
) -> list[Step]:
    """Return the steps for a single node: proportions, formula, terms and rounding."""
    total, symbol = sum(counts), SYMBOLS[method.formula]
    proportions = catalog.join([Math(rf"\frac{{{count}}}{{{total}}}") for count in counts])
    lines = {"shares": [catalog("working.shares", n=total, shares=proportions)]}
    terms, value = _format_terms(counts, method, places)
    formula = f"{symbol} = {_format_node_formula(counts, method)}"
    notes = [catalog("working.empty-class")] if 0 in counts else []
    if is_pure(counts):
        lines["formula"] = [catalog("working.pure", maths=Math(f"{symbol} = 0"))]
    elif terms:
        lines["formula"] = [build_math_line(formula), *notes]
        lines["terms"] = [build_math_line(f"{symbol} = {' + '.join(terms)} = {value}")]
    else:
        lines["formula"] = [build_math_line(f"{formula} = {value}"), *notes]
    if key:
        lines["round"] = [build_conclusion(key, catalog, places)]
    measure = get_measure_name(method, catalog)
    return [Step(catalog(f"working.{name}-step", measure=measure), lines[name]) for name in lines]


# The picture of a split

_SHADES = (0.7, 0.0, 0.35, 1.0, 0.13)  # adjacent classes contrast strongly, even in a photocopy
_BAR_WIDTH, _BAR_HEIGHT, _GAP, _FONT_SIZE, _LEGEND_ROW_HEIGHT = 54, 9, 12, 8, 12
_CHILD_TOP = 52


def _format_counts(counts: Counts) -> str:
    return " : ".join(map(str, counts))


@lru_cache(maxsize=1 << 14)
def _draw_node(counts: Counts, centre: float, top: float, label_y: float) -> tuple[Shape, ...]:
    """Return a stacked bar of `counts`, and its label."""
    total, x = sum(counts), centre - _BAR_WIDTH / 2
    shapes: list[Shape] = [] if total else [Box(x, top, _BAR_WIDTH, _BAR_HEIGHT)]
    for index, count in enumerate(counts):
        if count:
            width = _BAR_WIDTH * count / total
            shapes.append(Box(x, top, width, _BAR_HEIGHT, _SHADES[index % len(_SHADES)]))
            x += width
    return (*shapes, Label(centre, label_y, _format_counts(counts), size=_FONT_SIZE))


@lru_cache(maxsize=1024)
def _draw_frame(
    classes: tuple[str, ...], branches: tuple[str, ...], column_width: float
) -> tuple[float, float, tuple[Shape, ...]]:
    """Return the width, the height, and the edges, branch names and legend."""
    tree_width = column_width * max(len(branches), 1)
    shapes: list[Shape] = []
    for index, name in enumerate(branches):
        centre = column_width * (index + 0.5)
        shapes.append(Line(tree_width / 2, 13 + _BAR_HEIGHT, centre, _CHILD_TOP - 13))
        shapes.append(Label(centre, _CHILD_TOP - 4, name, size=_FONT_SIZE))
    for index, name in enumerate(classes):
        x, y = tree_width + _GAP, index * _LEGEND_ROW_HEIGHT
        shapes.append(Box(x, y + 3, 7, 7, _SHADES[index % len(_SHADES)]))
        shapes.append(Label(x + 11, y + 9.5, name, "start", _FONT_SIZE))
    legend_width = max(blocks.estimate_text_width(name, _FONT_SIZE) for name in classes)
    height = max(_CHILD_TOP + 22 if branches else 25, _LEGEND_ROW_HEIGHT * len(classes) + 2)
    return tree_width + _GAP + 13 + legend_width, height, tuple(shapes)


def draw_split_picture(split: Split, labels: ScenarioLabels, catalog: MessageCatalog) -> Picture:
    """Return a picture of the parent above its children, or of a single node, with a legend."""
    parent = impurity.compute_parent_counts(split)
    children = split if len(split) > 1 else ()
    names, parent_text = labels.branches[: len(children)], _format_counts(parent)
    text_width = max(blocks.estimate_text_width(text, _FONT_SIZE) for text in (parent_text, *names))
    column_width = max(_BAR_WIDTH, round(text_width)) + _GAP
    width, height, frame = _draw_frame(labels.classes, names, column_width)
    shapes = [*frame, *_draw_node(parent, column_width * len(split) / 2, 13, 9)]
    child_texts = []
    for index, counts in enumerate(children):
        shapes += _draw_node(counts, column_width * (index + 0.5), _CHILD_TOP, _CHILD_TOP + 19)
        child_texts.append(f"{names[index]}, {_format_counts(counts)}")
    alt_key, classes = f"counts.{'split' if children else 'node'}-alt", " : ".join(labels.classes)
    alt = catalog(alt_key, classes=classes, parent=parent_text, children="; ".join(child_texts))
    return Picture(width, height, shapes, render_plain(alt))
