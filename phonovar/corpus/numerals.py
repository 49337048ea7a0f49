"""The ways in which an English numeral may be read aloud."""

import re
from functools import cache
from typing import Any

# Digits with whatever is spoken with them. `readings` knows the common forms among these.
NUMERAL = r"(?:(?<![\w.-])[-−.])?[$£€]?\d+(?:[-–.,:/]\d+)*(?:%|(?:st|nd|rd|th|'?s)\b)?"
FORM = re.compile(
    r"([-−]?)([$£€]?)([0-9]{1,3}(?:,[0-9]{3}){1,4}|[0-9]{0,15})(?:([.:])([0-9]{1,15}))?"
    r"(%|st|nd|rd|th|'?s|)"
)
CURRENCIES = {"$": "dollar", "£": "pound", "€": "euro"}


def readings(numeral: str) -> list[str]:
    """Each way to say it, the plainest first; none for such as `1/2` or `5-10`."""
    if not (form := FORM.fullmatch(numeral)) or not (form[3] or form[5]):
        return []
    sign, currency, whole, mark, part, suffix = form.groups("")
    ways = _whole(whole) if whole else [""]
    if currency:
        unit = CURRENCIES[currency] + "s" * (whole != "1")
        if len(part) not in (0, 2) or mark == ":":
            return []
        ways = _with_cents(ways, unit, part) if part.strip("0") else [f"{w} {unit}" for w in ways]
    elif mark == ":":
        minutes = ["", "o'clock"] if part == "00" else _whole(part)
        ways = [f"{hour} {minute}" for hour in ways for minute in minutes]
    elif mark:
        ways = [f"{way} point {digits}" for way in ways for digits in _digits(part)]
    if suffix == "%":
        ways = [f"{way} percent" for way in ways]
    elif suffix in ("s", "'s"):
        ways = [re.sub(r"\w+$", lambda last: _english().plural(last[0]), way) for way in ways]
    elif suffix:
        ways = [_english().ordinal(way) for way in ways]
    spoken = (re.findall(r"[a-z']+", f"{'minus' * bool(sign)} {way}") for way in ways)
    return list(dict.fromkeys(map(" ".join, spoken)))


def _whole(digits: str) -> list[str]:
    say = _english().number_to_words
    if digits.startswith("0"):
        return _digits(digits.replace(",", ""))
    ways = [say(digits, andword=""), say(digits)]
    ways += [re.sub("^one ", "a ", way) for way in ways]
    if digits.isdigit() and len(digits) in (3, 4) and not digits.endswith("000"):  # as a year
        rest = ["hundred"] if digits.endswith("00") else _whole(digits[-2:])[:1]
        ways += [f"{say(digits[:-2])} {end}" for end in rest]
    return ways + (_digits(digits) if digits.isdigit() and len(digits) > 2 else [])


def _digits(digits: str) -> list[str]:
    return [_english().number_to_words(digits, group=1, zero=zero) for zero in ("oh", "zero")]


def _with_cents(ways: list[str], unit: str, part: str) -> list[str]:
    cents, name = _english().number_to_words(part), "pence" if "pound" in unit else "cents"
    forms = (f"{unit} and {cents} {name}", f"{unit} {cents}", cents)
    return [f"{way} {form}" for way in ways for form in forms]


@cache
def _english() -> Any:
    import inflect  # here, as it takes a second to load

    return inflect.engine()
