"""Arithmetic on a parsed expression. Nothing is evaluated as code, and every value is bounded."""

import ast
import math
import operator
import re
import unicodedata
from collections.abc import Callable
from decimal import ROUND_HALF_UP, Context, Decimal, DecimalException, Overflow, localcontext

MAX_CHARS = 200
MAX_DIGITS = 100  # before the point
SHOWN_DIGITS = 10  # of a result that is not whole

# Decimal, so that 0.1 + 0.2 is 0.3. A result beyond Emax raises.
ARITHMETIC = Context(prec=MAX_DIGITS + SHOWN_DIGITS, Emax=MAX_DIGITS - 1, Emin=-MAX_DIGITS, rounding=ROUND_HALF_UP)
SPELLINGS = str.maketrans({"×": "*", "÷": "/", "−": "-", "²": "**2", "³": "**3", "π": "pi"})
ALLOWED = re.compile(r"[0-9a-z+\-*/%(). ]+")
OPERATORS: dict[type, Callable[..., Decimal]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.FloorDiv: lambda a, b: Decimal(math.floor(a / b)),
    ast.Mod: lambda a, b: a - b * math.floor(a / b),
    ast.Pow: operator.pow,
    ast.USub: operator.neg,
    ast.UAdd: operator.pos,
}
FUNCTIONS: dict[str, Callable[[Decimal], Decimal]] = {"sqrt": Decimal.sqrt, "abs": abs}
CONSTANTS = {"pi": Decimal(math.pi), "e": Decimal(math.e)}


class NotArithmetic(Exception):
    """The text is too long, or holds more than numbers and the known operators."""


class Undefined(Exception):
    """Such as a division by zero."""


class TooLarge(Exception):
    """A value has more than MAX_DIGITS digits."""


def calculate(expression: str) -> str:
    if len(expression) > MAX_CHARS:
        raise NotArithmetic
    text = _plain(expression)
    if not ALLOWED.fullmatch(text):
        raise NotArithmetic
    try:
        with localcontext(ARITHMETIC) as context:
            value = _value(ast.parse(text, mode="eval").body, text)
            if value != value.to_integral_value():
                context.prec = max(SHOWN_DIGITS, value.adjusted() + 3)
            return f"{value.normalize() + 0:f}"
    except (SyntaxError, MemoryError, RecursionError):  # the last two are how the parser refuses deep nesting
        raise NotArithmetic from None
    except Overflow:
        raise TooLarge from None
    except DecimalException:
        raise Undefined from None


def _plain(expression: str) -> str:
    text = unicodedata.normalize("NFKC", expression.translate(SPELLINGS)).lower().strip().rstrip("=? ")
    text = re.sub(r"(?<=\d),(?=\d{3}\b)", "", text.replace("^", "**"))
    text = re.sub(r"(?<![\d.])0+(?=\d)", "", text)
    text = re.sub(r"(?<=[\d)]) *x *(?=[\d(])", "*", text)
    # A percent sign is a remainder only between two operands.
    text = re.sub(r"([\d.]+) *%(?! *[\d(.])", r"(\1/100)", text)
    if re.search(r"\d(?!e[-+]?\d)[a-z]", text):  # Python would warn of such a literal, or read it as hexadecimal
        raise NotArithmetic
    return text


def _value(node: ast.expr, text: str) -> Decimal:
    match node:
        case ast.Constant(value=int() | float()):
            value = +Decimal(text[node.col_offset : node.end_col_offset])
        case ast.Name(id=name) if name in CONSTANTS:
            value = CONSTANTS[name]
        case ast.UnaryOp(op=sign, operand=operand) if type(sign) in OPERATORS:
            value = OPERATORS[type(sign)](_value(operand, text))
        case ast.BinOp(left=left, op=sign, right=right) if type(sign) in OPERATORS:
            value = OPERATORS[type(sign)](_value(left, text), _value(right, text))
        case ast.Call(func=ast.Name(id=name), args=[argument], keywords=[]) if name in FUNCTIONS:
            value = FUNCTIONS[name](_value(argument, text))
        case _:
            raise NotArithmetic
    if not value.is_finite():  # zero to a negative power
        raise Undefined
    return value
