"""The docs' examples go through the real parsers and loaders. Those that need no graph and no model are run."""

import ast
import importlib
import importlib.util
import json
import re
import subprocess
import textwrap
from dataclasses import replace
from pathlib import Path

import pytest
from language.chat import Chat
from language.worlds import FLAT
from manual.pages import PAGES, ROOT, anchors, blocks, commands, prose, sentences

from car1_app.cases import read_cases
from car1_app.command import COMMANDS, parser_of
from car1_app.goals import goal_from
from car1_app.settings import GraphSettings, graph_settings
from car1_common.catalog import load_catalog
from car1_common.places import read_places
from car1_llm.dialogue import Context

SKILLS_PAGE, ROBOT_PAGE = ROOT / "docs/adding-a-skill.md", ROOT / "docs/your-robot.md"
# What the lone bindings in adding-a-skill.md are for.
BOUND = """  mine:
    description: Mine.
    slots:
      mode: {type: choice, choices: [low, high]}
      color: {type: color}
      angle_deg: {type: number, unit: deg}
"""
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


@pytest.fixture(scope="module", autouse=True)
def _readers_folder(tmp_path_factory):
    """A clone, with the files that the manual tells its reader to write."""
    folder = tmp_path_factory.mktemp("clone")
    first, *others = blocks(SKILLS_PAGE, "yaml")
    files = {
        "mine.yaml": first + "".join(one for one in others if one[0] == " "),
        "my_skills.py": blocks(SKILLS_PAGE, "python")[0],
        "my_robot.yaml": blocks(ROBOT_PAGE, "yaml")[0],
        "places.yaml": blocks(ROOT / "docs/your-files.md", "yaml")[0],
    }
    for name, text in files.items():
        (folder / name).write_text(text, encoding="utf-8")
    for name in ("config", "examples"):
        (folder / name).symlink_to(ROOT / name)
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder)
        yield


@pytest.fixture(scope="module")
def shipped():
    return catalog_of("skills")


@pytest.fixture(scope="module")
def mine():
    return catalog_of("mine.yaml")


def catalog_of(config):
    return load_catalog(graph_settings({"config": config}))


def saved(text, name="example.yaml"):
    Path(name).write_text(text, encoding="utf-8")
    return Path(name)


def interface(name):
    module, _, kind = name.replace("/", ".").rpartition(".")
    return getattr(importlib.import_module(module), kind)


def check_car1(words, capsys):
    name, *rest = words if words and words[0] in COMMANDS else ["run", *words]
    if "--help" in rest:
        return
    arguments = parser_of(name).parse_intermixed_args(rest)
    settings = graph_settings(vars(arguments))
    if name == "parse":
        assert arguments.run(arguments, settings) == 0
        assert json.loads(capsys.readouterr().out)["intents"], words
    elif name == "do" and arguments.steps[0].endswith(".flac"):
        assert Path(arguments.steps[0]).is_file()
    elif name == "do":
        assert Chat(load_catalog(settings)).hear(arguments.steps[0]).acts, words
    elif name == "goal" and arguments.action:
        goal_from(arguments.fields, interface(f"car1/action/{arguments.action.title().replace('_', '')}").Goal())


def check_ros2(words):
    match [word for word in words if not word.startswith("--")]:
        case ["launch", "car1", file, *given]:
            assert (ROOT / "launch" / file).is_file()
            assert {one.partition(":=")[0] for one in given} <= GraphSettings.model_fields.keys()
        case ["topic", "pub", _, kind, *fields]:
            goal_from(fields, interface(kind)())
        case ["service", "call", _, kind, *fields]:
            goal_from(fields, interface(kind).Request())
        case ["action", "send_goal", _, kind, *fields]:
            goal_from(fields, interface(kind).Goal())


@each_page
def test_commands(page, capsys):
    assert subprocess.run(["bash", "-n"], input="\n".join(blocks(page, "bash", "sh")), text=True).returncode == 0
    for words in commands(page):
        match words:
            case ["car1" | "scripts/run", *rest]:
                check_car1(rest, capsys)
            case ["ros2", *rest]:
                check_ros2(rest)
            case ["python", "-m", module, *_]:
                assert importlib.util.find_spec(module), words
            case ["python", file, *_]:
                assert Path(file).is_file(), words
            case ["export", *pairs]:
                names = re.findall(r"\bCAR1_(?!\w*KEY)(\w+)=", " ".join(pairs))
                assert {name.lower() for name in names} <= GraphSettings.model_fields.keys()


@each_page
def test_yaml(page):
    for block in blocks(page, "yaml"):
        if re.search(r"(?m)^extends:", block):
            catalog_of(str(saved(block)))
        elif bindings := re.findall(r"(?m)^binding:.*\n(?: .*\n)*", block):
            for binding in bindings:
                catalog_of(str(saved(f"extends: nav2\nskills:\n{BOUND}{textwrap.indent(binding, '    ')}")))
        elif page == SKILLS_PAGE:
            assert block in Path("mine.yaml").read_text(encoding="utf-8")
        else:
            assert read_places(saved(block))


def test_the_skills_of_the_manual_run_alongside_where_it_says_so(mine):
    assert [mine.skills[name].alongside for name in ("lamp", "door", "blink", "patrol")] == [True, True, True, False]


@each_page
def test_json(page, shipped):
    for block in blocks(page, "json"):
        if block.startswith('{"text"'):
            assert len(read_cases(saved(block, "cases.jsonl"), shipped.skills)) == block.count("\n")
        elif isinstance(plan := json.loads(block), list):
            assert Chat(shipped).hear_client(plan, FLAT).acts, block


@each_page
def test_python_imports_what_exists(page):
    for block in blocks(page, "python"):
        for node in ast.walk(ast.parse(block)):
            if isinstance(node, ast.ImportFrom):
                assert all(hasattr(importlib.import_module(node.module), one.name) for one in node.names)


def test_the_programs_that_other_tests_run_are_those_of_the_manual():
    for page, program in (("driving.md", "client.py"), ("simulator.md", "simulation.py")):
        text = (Path(__file__).parent / "first_version" / program).read_text(encoding="utf-8")
        assert text in blocks(ROOT / "docs" / page, "python")


@pytest.fixture(scope="module")
def chat(mine):
    return Chat(mine, Path("taught.yaml").resolve())


@each_page
def test_sentences(page, chat):
    """Each is a conversation of its own. Its last sentence is acted on or answered; under Offers, it is offered."""
    misread = []
    for section, example in sentences(page):
        Path("taught.yaml").unlink(missing_ok=True)
        chat.context, world, turn = Context(), FLAT, None
        for text in example.split(" → "):
            if text.startswith("*"):
                assert turn.reply == text.strip("*")
                continue
            turn = chat.hear(text, world)
            world = replace(FLAT, doing=turn.intents) if turn.acts else FLAT
        if not (turn.offer if section == "Offers" else turn.kind != "clarify" and not turn.for_model):
            misread.append((example, turn.reply))
    assert not misread


@each_page
def test_links(page):
    for target in re.findall(r"\]\((?!https?:)([^)]+)\)", prose(page)):
        name, _, anchor = target.partition("#")
        path = page.parent / name if name else page
        assert path.exists() and (not anchor or anchor in anchors(path)), target
