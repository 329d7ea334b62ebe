"""Which file holds what was taught, and what a lesson leaves of what a user wrote in it."""

import os
import re
import shutil

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from car1_common.catalog import load_catalog
from car1_common.geometry import Pose
from car1_common.settings import CONFIG_DIR, Settings
from car1_llm.dialogue.taught import Store

FORMAT_1 = "version: 1\nplaces: {dock: [1.0, 2.0, 0.0]}\n"


def teach(store, name):
    store.change(lambda taught: taught.places.update({name: Pose(3, 4)}))


@pytest.fixture
def store_of(tmp_path):
    """Of a robot or a flat whose file is in a folder. The file is made if it is not there."""

    def store_of(folder, setting="config"):
        path = tmp_path / folder / ("skills.yaml" if setting == "config" else "flat.yaml")
        if not path.exists():
            path.parent.mkdir(parents=True)
            path.write_text("extends: nav2\n" if setting == "config" else (CONFIG_DIR / "flat.yaml").read_text())
        return Store(load_catalog(Settings(data_dir=tmp_path / "data", **{setting: str(path)})).taught_file)

    (tmp_path / "data").mkdir()
    return store_of


@pytest.mark.parametrize("setting", ["config", "flat"])
def test_files_of_one_name_share_no_lessons(store_of, setting):
    teach(store_of("a/config", setting), "dock")
    assert not store_of("b/config", setting).taught.places
    assert list(store_of("b/../a/config", setting).taught.places) == ["dock"]


def test_the_robots_that_shared_a_file_each_keep_it_and_a_new_one_does_not(store_of, tmp_path):
    for folder in "ab":
        store_of(folder)
    shared = tmp_path / "data" / "taught-robot-skills.yaml"
    shared.write_text(FORMAT_1)
    teach(store_of("a"), "porch")
    teach(store_of("b"), "shed")
    assert [list(store_of(folder).taught.places) for folder in "ab"] == [["dock", "porch"], ["dock", "shed"]]
    assert shared.read_text() == FORMAT_1
    os.utime(shared.with_suffix(".copied"), (0, 0))  # the upgrade was long ago
    assert not store_of("c").taught.places


def test_lessons_follow_a_folder_that_is_moved(store_of, tmp_path):
    teach(store_of("old/robot"), "dock")
    shutil.move(tmp_path / "old", tmp_path / "new")
    assert list(store_of("new/robot").taught.places) == ["dock"]
    assert not store_of("new/other").taught.places


COMMENTED = """\
# Our flat
Version: "1"  # the format
places:
  # downstairs
  dock: [1.0, 2.0, 0.0]  # 充电的地方
  # upstairs
  "room #2": [2.0, 2.0, 0.0]  # mind the step

routines:
  # every morning
  chores:
  - intent: navigate_to  # first
    slots: {location: dock}
    if: {test: battery_below, percent: 20.0}  # only when low
people: {Ann: {box: blue}}  # ask her
# the end
"""


def comments_in(text):
    return re.findall(r"(?:^| )# (.*)", text, re.MULTILINE)


@pytest.mark.parametrize(("encoding", "newline"), [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n")])
def test_lessons_keep_comments_in_their_places_and_the_mode(tmp_path, encoding, newline):
    path = tmp_path / "taught.yaml"
    path.write_text(COMMENTED, encoding, newline=newline)
    path.chmod(0o600)
    for name in ("porch", "shed"):
        teach(Store(path), name)
    text = path.read_text()
    assert comments_in(text) == comments_in(COMMENTED)
    assert "  # downstairs\n  dock: [1.0, 2.0, 0.0]  # 充电的地方\n" in text
    assert list(Store(path).taught.places) == ["dock", "room #2", "porch", "shed"]
    assert path.stat().st_mode & 0o777 == 0o600
    Store(path).change(lambda taught: taught.places.pop("dock"))
    assert comments_in(path.read_text()) == [one for one in comments_in(COMMENTED) if one != "充电的地方"]


@settings(max_examples=60, derandomize=True, deadline=None, database=None)
@given(st.lists(st.text("ab #:'\"\n\r\x85\u2028-[好😀", min_size=1, max_size=150), min_size=2, max_size=4))
def test_comments_never_change_what_is_stored(tmp_path_factory, texts):
    path = tmp_path_factory.mktemp("taught") / "taught.yaml"
    path.write_text(COMMENTED)
    store = Store(path)
    for text in texts:
        steps = [{"intent": "say", "slots": {"text": text}}]
        store.change(lambda taught, text=text, steps=steps: taught.routines.update({text: steps, "chores": steps}))
        assert Store(path).taught == store.taught
    assert all(path.read_text().count(f"# {comment}") == 1 for comment in comments_in(COMMENTED))


@pytest.mark.parametrize("version", ["1", '"1"', "1.0", "'2'"])
def test_a_version_may_be_written_in_any_way(tmp_path, version):
    (tmp_path / "taught.yaml").write_text(FORMAT_1.replace("1", version, 1))
    assert list(Store(tmp_path / "taught.yaml").taught.places) == ["dock"]


def test_a_newer_file_is_refused_as_such(tmp_path):
    (tmp_path / "taught.yaml").write_text("Version: 3\nmoods: {}\n")
    assert "version 3, but" in Store(tmp_path / "taught.yaml").problem
