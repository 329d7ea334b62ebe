"""What users declare in YAML can be said at once."""

import json
from collections import Counter

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from language.chat import Chat
from language.worlds import plan_of, play

from car1_common.catalog import load_catalog
from car1_common.errors import ConfigError
from car1_common.settings import Settings
from car1_common.yaml_files import read_yaml
from car1_llm.language.packs import LANGUAGE_DIR, packs, rule_texts, shipped_phrasings
from car1_llm.plans import leaves
from car1_llm.replies import templates
from car1_llm.turns import World

EXTENDED = """
extends: skills
parameters:
  mapping: {会议室: [1, 1], Station A: [1, 2], wp1: [2, 1], wp12: [2, 2], 3号桌: [0, 1], guest_room: [0, 2]}
objects:
  banana: {names: [香蕉], tags: [snack]}
skills:
  wave:
    description: Wave.
    slots:
      hand: {type: choice, choices: [left, right], default: right}
      duration_s: {type: number, unit: s, min: 1, max: 9}
    say:
      en: ["wave [your {hand} hand] [for {duration_s}]"]
      zh: ["挥[{hand}]手[{duration_s}]"]
    wording: {en: "wave my {hand} hand"}
    binding: {kind: service, name: wave, type: my/srv/Wave, fields: {hand: hand, duration_s: seconds}}
"""


def test_new_names_and_skills_work_in_every_sentence_form(configured):
    dialogue = configured(EXTENDED)
    for text, wanted in {
        "去會議室": "navigate_to location=会议室",
        "go to station a": "navigate_to location=Station A",
        "go to WP one": "navigate_to location=wp1",
        "去wp12，不对，wp1": "navigate_to location=wp1",
        "go to wp 12 and wait 2 s": "navigate_to location=wp12; wait duration_s=2",
        "把香蕉送到三号桌": "transport object=banana to=3号桌",
        "take the banana from the guest room to wp1": "transport from=guest_room object=banana to=wp1",
        "could you wave your left hand for two seconds": "wave duration_s=2 hand=left",
        "before waving, um, turn left": "turn angle_deg=90; wave hand=right",
        "挥左手，不对，右手": "wave hand=right",
        "bring me a snack | yes": "transport object=banana to=user",
        "别挥手": "nothing",
        "挥手十秒": "nothing",
    }.items():
        assert plan_of(dialogue, text, None) == wanted, text
    assert dialogue.peek("wave").reply == "OK, I'll wave my right hand."


@pytest.mark.parametrize("template", ["wave (hand", "wave {paw}", "<nothing>", "[wave]"])
def test_a_faulty_phrasing_is_named(configured, template):
    with pytest.raises(ConfigError, match=r"skills\.wave\.say\.en"):
        configured(EXTENDED.replace("wave [your {hand} hand] [for {duration_s}]", template)).warm()


def test_a_robot_refuses_what_it_lacks_by_name(configured):
    dialogue = configured("extends: nav2\nparameters: {mapping: {kitchen: [1, 1, 0]}}")
    assert "grasp_object" in play(dialogue, "go to the kitchen, then pick up the cup", World()).reply
    assert "sideways" in play(dialogue, "move left one metre", World()).reply
    assert "where you are" in play(dialogue, "come here", World()).reply
    assert plan_of(dialogue, "I'm in the kitchen", World()) == "navigate_to location=kitchen"


def test_a_binding_that_cannot_carry_a_slot_acts_only_on_a_yes(configured):
    dialogue = configured("extends: rk3576")
    turn = play(dialogue, "抓起红色的盒子", World())
    assert (turn.intents, "红色" in turn.reply) == ((), True)
    assert plan_of(dialogue, "好", World()) == "grasp_object color=red object=box"
    assert plan_of(dialogue, "抓起红色的盒子 | 不要 | 好", World()) == "nothing"
    assert plan_of(dialogue, "收回机械臂", World()) == "go_home"


def test_every_example_asks_for_its_skill(catalog, dialogue):
    for name, skill in catalog.skills.items():
        if any(name in other.variants for other in catalog.skills.values()):  # programs call it; nobody says it
            continue
        assert skill.examples.keys() == packs().keys(), name
        for text in (text for texts in skill.examples.values() for text in texts):
            asked = [leaf.name for leaf in leaves(dialogue.peek(text).intents)]
            assert asked == [name] or (name in ("ask", "call_for_help") and asked[-1] == name), text


def test_every_language_has_every_reply():
    optional = ("skill_", "choice_", "unit_", "do_")
    keys = [{key for key in templates(language) if not key.startswith(optional)} for language in packs()]
    assert all(one == keys[0] for one in keys)


def test_no_rule_is_left_unused():
    read_by_code = {"sentence", "mention", "stop_hint", "not_stop_word", "not_veto", "not_aside", "reordering", "front"}
    read_by_code |= {"cry", "not_cry", "after_message", "not_message", "not_in_question", "cry_alone", "after_reminder"}
    read_by_code |= {"any_answer", "all_is_well", "unwanted", "thing_in_answer"}
    read_by_code |= {"addressee", "article", "dangling", "lead_end", "limiting_word", "not_stand_in", "phrase_edge"}
    read_by_code |= {"third_party", "direct_request", "of", "not_description", "new_phrase", "definite", "with_speaker"}
    for language in packs():
        rules = rule_texts(language)
        phrasings = [text for texts in shipped_phrasings(language).values() for text in texts]
        text = " ".join([*rules.values(), *rule_texts("").values(), *phrasings])
        unused = [name for name in rules if not any(f"{mark}{name}{end}" in text for mark in "<{" for end in ">*:}")]
        assert {name for name in unused if not name.startswith(("word_", "reading_of_"))} <= read_by_code


WAYS_TO_SAY = [
    ("Hall - East", "go to hall - east / go to Hall East / go to hall dash east"),
    ("Café", "go to the cafe / go to the CAFÉ"),
    ("R&D Lab", "go to the R and D lab / go to the r&d lab / go to the R & D lab"),
    ("Store (Cold)", "go to store cold / go to Store (Cold)"),
    ("Upstairs, landing", "go to upstairs, landing / go to the upstairs landing"),
    ("Room 101", "go to room one oh one / go to room one hundred and one / go to room number 101"),
    ("Room 110", "go to room one ten / go to room one one zero"),
    ("Bay 1.5", "go to bay one point five"),
    ("Bay 1", "go to bay one / circle bay 1, 3 times"),
    ("Bay 13", "go to bay thirteen / go to bay one three"),
    ("Bay 20", "go to bay twenty / circle bay twenty three times"),
    ("Bay 23", "go to bay twenty three / go to bay twenty-three"),
    ("13号桌", "去十三号桌 / 去13号桌"),
    ("3号桌", "去三号桌"),
    ("203室", "去二零三室 / 去二百零三室 / 去两百零三室"),
    ("十二号工位", "去12号工位 / 去十二号工位"),
]


@pytest.fixture(scope="module")
def numbered(tmp_path_factory):
    path = tmp_path_factory.mktemp("names") / "skills.yaml"
    mapping = {key: [0, index / 10] for index, (key, _) in enumerate(WAYS_TO_SAY)}
    path.write_text(json.dumps({"extends": "skills", "parameters": {"mapping": mapping}}))
    return Chat(load_catalog(Settings(config=str(path))))


@pytest.mark.parametrize(("key", "ways"), WAYS_TO_SAY)
def test_a_name_is_found_however_it_is_spelt_or_spoken(numbered, key, ways):
    for text in ways.split(" / "):
        assert {step.slots["location"] for step in leaves(numbered.peek(text).intents)} == {key}, text


@pytest.mark.parametrize(
    "text", ["go to bay thirty", "go to bay thirty one", "go to bay 133", "去二十三号桌", "去33号桌"]
)
def test_part_of_a_number_is_never_taken_for_a_name(numbered, text):
    turn = numbered.peek(text)
    assert not turn.intents and not any(map(str.isdigit, str(turn.offer)))


@pytest.mark.parametrize("language", packs())
def test_no_reply_hides_another(language):
    keys = Counter(key for file in (LANGUAGE_DIR / language).glob("replies/*.yaml") for key in read_yaml(file))
    assert [key for key, count in keys.items() if count > 1] == []


@settings(derandomize=True, deadline=None, database=None, max_examples=150)
@given(words=st.lists(st.sampled_from(["bay", "13", "thirteen", "去", "十", "三", "号桌", ",", "-"]), max_size=6))
@example(words=["go to", "bay", "13", ",", "two"])
def test_no_run_of_numbers_and_pauses_raises(numbered, words):
    assert numbered.peek(" ".join(words)).kind in ("control", "clarify", "chat", "query")
