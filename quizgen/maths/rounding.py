"""Decimal rounding and formatting. Halves go away from zero, and there is no negative zero."""

import math
from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction

CANVAS_PLACES = 4

# The float of an exact half, such as 0.12455, may lie just below it, so floats are biased upwards.
_BIAS_FACTOR = 1 + 4e-15
_BIAS_OFFSET = 2e-15
_MAX_BIASED = 1e13  # from this scaled value, the bias would reach the last decimal place


def round_to_scaled_int(value: float | Fraction, places: int) -> int:
    """Return `value` times 10 ** `places`, rounded: 1245 for 0.12451 and 4."""
    if isinstance(value, float):
        scaled = (abs(value) * _BIAS_FACTOR + _BIAS_OFFSET) * 10**places
        if scaled < _MAX_BIASED:
            return int(scaled + 0.5) if value >= 0 else -int(scaled + 0.5)
        value = Fraction(Decimal(f"{value:.15g}"))  # a float's reliable digits
    numerator, denominator = value.numerator, value.denominator
    magnitude = int(2 * abs(numerator) * 10**places + denominator) // (2 * denominator)
    return -magnitude if numerator < 0 else magnitude


def format_scaled_int(scaled: int, places: int) -> str:
    """Return `scaled` / 10 ** `places` as a decimal with exactly `places` decimal places."""
    digits = str(abs(scaled)).rjust(places + 1, "0")
    text = f"{digits[:-places]}.{digits[-places:]}" if places else digits
    return f"-{text}" if scaled < 0 else text


def format_fixed(value: float | Fraction, places: int) -> str:
    """Return `value` rounded to exactly `places` decimal places."""
    return format_scaled_int(round_to_scaled_int(value, places), places)


def format_trimmed(value: float | Fraction, places: int = 10) -> str:
    """Return `value` rounded to `places`, without trailing zeros: 2.5, not 2.5000."""
    text = format_fixed(value, places)
    return text.rstrip("0").rstrip(".") if places else text


def round_float(value: float, places: int) -> float:
    return round_to_scaled_int(value, places) / int(10**places)


def truncate_float(value: float, places: int) -> float:
    scale: int = 10**places
    magnitude = int((abs(value) * _BIAS_FACTOR + _BIAS_OFFSET) * scale)
    return (-magnitude if value < 0 else magnitude) / scale


def find_two_digit_places(value: float) -> int:
    """Return the fewest decimal places at which the non-zero `value` has two significant digits."""
    places = max(0, -math.floor(math.log10(abs(value))))
    return places if abs(round_to_scaled_int(value, places)) >= 10 else places + 1


def round_like_canvas(value: float | Decimal) -> Decimal:
    """Round the binary `value`, as `toFixed` does: 0.18255 goes down and 0.91825 goes up."""
    return Decimal(float(value)).quantize(Decimal(1).scaleb(-CANVAS_PLACES), ROUND_HALF_UP)
