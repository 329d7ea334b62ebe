import contextlib
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from car1_llm.tools.calculator import NotArithmetic, TooLarge, Undefined, calculate


@pytest.mark.parametrize(
    ("expression", "result"),
    [
        ("123 * 456", "56088"),
        ("0.1 + 0.2", "0.3"),
        ("2 / 3", "0.6666666667"),
        ("1 / 3 * 3", "1"),
        ("2 ^ 64", "18446744073709551616"),
        ("10 ** 12 + 0.25", "1000000000000.25"),
        ("-2 ** 2", "-4"),
        ("-7 % 3", "2"),
        ("200 * 15%", "30"),
        ("（１＋２）×３ =", "9"),
        ("1,000 x 08", "8000"),
        ("sqrt(16) + 3²", "13"),
        ("0 * -1", "0"),
        ("1e3 + 1.05", "1001.05"),
    ],
)
def test_sums(expression, result):
    assert calculate(expression) == result


@pytest.mark.parametrize(
    ("expression", "error"),
    [
        ("1 / 0", Undefined),
        ("0 ** -1", Undefined),
        ("5 % 0", Undefined),
        ("sqrt(-1)", Undefined),
        ("9 ** 9 ** 9", TooLarge),
        ("1e999", TooLarge),
        ("", NotArithmetic),
        ("print(1)", NotArithmetic),
        ("pi.real", NotArithmetic),
        ("'a' * 3", NotArithmetic),
        ("1 if 2 else 3", NotArithmetic),
        ("3j", NotArithmetic),
        ("1+" * 200 + "1", NotArithmetic),
    ],
)
def test_refusals(expression, error):
    with pytest.raises(error):
        calculate(expression)


PIECES = ["0", "9", "99999", ".5", "e", "+", "-", "*", "**", "/", "//", "%", "(", ")", "sqrt(", "pi", " ", "x", "."]


@settings(derandomize=True, deadline=None, database=None, max_examples=400)
@given(st.lists(st.sampled_from(PIECES), max_size=9).map("".join))
def test_any_text_gives_a_short_number_or_a_known_refusal(expression):
    with contextlib.suppress(NotArithmetic, TooLarge, Undefined):
        assert re.fullmatch(r"-?\d{1,100}(\.\d{1,220})?", calculate(expression))
