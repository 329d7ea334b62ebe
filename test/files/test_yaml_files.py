from typing import Literal

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from car1_common import yaml_tree
from car1_common.errors import ConfigError
from car1_common.yaml_files import MAX_FILE_MB, Names, Section, check, read_yaml


class Wheel(Section):
    size_m: float
    kind: Literal["soft", "hard"] = "soft"
    names: Names = ()


class Cart(Section):
    wheels: tuple[Wheel, ...] = ()


CART = "wheels:\n  - size_m: 0.5\n    names: [前轮, 101]\n"


@pytest.fixture
def read(tmp_path):
    def read(content):
        path = tmp_path / "cart.yaml"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return check(Cart, read_yaml(path), path)

    return read


@pytest.mark.parametrize(
    "content",
    [
        CART.encode("utf-8-sig"),
        CART.encode("utf-16"),
        CART.replace("\n", "\r\n"),
        CART.replace("wheels", "Wheels").replace("size_m", "SIZE_M"),
        CART.replace("0.5", '"0.5"'),
        CART.replace("0.5", "5e-1"),
        CART.replace(", ", "，"),
        CART + "    kind:\n",
        f"---\n{CART}---\n",
    ],
)
def test_a_file_reads_the_same_however_an_editor_saved_it(read, content):
    assert read(content) == Cart(wheels=(Wheel(size_m=0.5, names=("前轮", "101")),))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (CART + "    knid: soft\n", r"cart.yaml:4: wheels.0.knid: .*Valid keys: size_m, kind, names"),
        (CART + "    kind: wet\n", r"cart.yaml:4: wheels.0.kind: .*'soft' or 'hard'; found 'wet'"),
        (CART + "    size_m: 2\n", r":4: 'size_m' is given twice, here and on line 2"),
        (CART + "    Size_M: 2\n", r":4: .*repeated key"),
        (CART.replace("0.5", "nan"), r":2: wheels.0.size_m: .*finite"),
        (CART.replace("0.5", "1.0e+999"), r":2: wheels.0.size_m: .*finite"),
        (CART.replace("names: ", "names："), r"Line 3 has a fullwidth colon"),
        (CART.replace("    names", "\tnames"), r"Line 3 has a tab"),
        (CART.encode("gbk"), r":3: not UTF-8"),
        (CART + "---\n" + CART, r":5: a second document"),
        (CART.replace("0.5", "!degrees 5"), r":2: the tag !degrees"),
        ("wheels: *none\n", r":1: \*none refers to no"),
        ("wheels: &self [*self]\n", r":1: \*self refers to no finished"),
        ("", r"should be `key: value` lines; found nothing"),
    ],
)
def test_an_error_names_the_line_and_the_cause(read, content, message):
    with pytest.raises(ConfigError, match=message):
        read(content)


def test_size_nesting_and_aliases_are_limited(read):
    with pytest.raises(ConfigError, match="larger than"):
        read("#" * (MAX_FILE_MB * 2**20 + 1))
    with pytest.raises(ConfigError, match=r"levels deep|nesting depth"):
        read("[" * 100_000)
    with pytest.raises(ConfigError, match="levels deep"):
        read("a0: &a0 1\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}]\n" for n in range(50)))
    with pytest.raises(ConfigError, match="counting what aliases repeat"):
        read("a0: &a0 1\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(30)))


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(ConfigError, match=r"gone\.yaml: No such file"):
        read_yaml(tmp_path / "gone.yaml")


def test_words_and_numbers_that_yaml_1_1_would_change_stay_as_written():
    assert yaml_tree.load(b"no: [on, 010, 1:30, 2024-01-02, true]\n1.10: 1\nnull: 2") == {
        "no": ["on", "010", "1:30", "2024-01-02", True],
        "1.10": 1,
        "null": 2,
    }


def test_a_mapping_s_own_keys_win_over_merged_ones():
    assert yaml_tree.load(b"a: &a {x: 1, y: 2}\nb: {y: 3, <<: *a}")["b"] == {"x": 1, "y": 3}


# PyYAML writes a few strings bare, such as 1e+5, that YAML 1.2 reads as numbers.
TEXT = st.text("abnoy厨 :#-.01", max_size=6).filter(lambda text: not yaml_tree.DECIMAL.fullmatch(text))
SCALARS = st.none() | st.booleans() | st.integers(-(10**20), 10**20) | TEXT
SCALARS |= st.floats(allow_nan=False, allow_infinity=False)


@settings(derandomize=True, deadline=None, database=None)
@given(st.recursive(SCALARS, lambda inner: st.lists(inner) | st.dictionaries(TEXT, inner), max_leaves=12))
def test_what_pyyaml_writes_reads_back(data):
    assert yaml_tree.load(yaml.safe_dump(data, allow_unicode=True).encode()) == data
