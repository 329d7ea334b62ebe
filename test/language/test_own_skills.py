"""Users' own choices, units, readings and steps, in sentences."""

import pytest
from language.worlds import plan_of

from car1_llm.dialogue import Context
from car1_llm.plans import steps_of
from car1_llm.turns import Intent

ROBOT = """
extends: skills
skills:
  fan:
    description: Set the fan.
    slots: {mode: {type: choice, choices: ["off", low, run], required: true}}
    words: {run: [全速]}
    say: {en: ["(turn | set) the fan [to] {mode}"], zh: ["风扇调到{mode}"]}
    binding: {kind: topic, name: fan, type: std_msgs/String, fields: {mode: data}}
  dim:
    description: Dim.
    slots: {level: {type: number, unit: "%", required: true, min: 0, max: 100}}
    say: {en: ["dim [your lamp] [to {level}]"], zh: ["亮度调到{level}"]}
    binding: {kind: topic, name: led, type: std_msgs/Float32, fields: {level: data}}
  spin:
    description: Spin.
    slots: {rate: {type: number, unit: rpm, required: true, max: 900}}
    words: {rpm: [转]}
    say: {en: ["spin the brush at {rate}"], zh: ["刷子开到{rate}"]}
    binding: {kind: topic, name: brush, type: std_msgs/Int32, fields: {rate: data}}
  flash:
    description: Flash.
    slots: {times: {type: number, default: 1}, color: {type: color}}
    say: {en: ["flash [{color}]"], zh: ["闪{times}下"]}
    binding: {kind: topic, name: f, type: std_msgs/ColorRGBA, fields: {times: a}, values: {color: {red: {r: 1}}}}
  tilt:
    description: Tilt.
    slots: {pitch: {type: number, unit: deg}, rise: {type: number, unit: m}}
    say: {en: ["tilt to {pitch}", "duck {rise=-0.1}", "rise by {rise}"]}
    binding: {kind: topic, name: tilt, type: geometry_msgs/Vector3, fields: {pitch: x, rise: z}}
  get_temperature:
    description: Say the temperature.
    read_only: true
    binding: {kind: service, name: temperature, type: std_srvs/Trigger}
  door:
    description: Say whether the door is open.
    read_only: true
    reading: {states: {open: true, closed: false}}
    binding: {kind: topic, name: door, type: std_msgs/Bool}
  gap:
    description: Say how far the wall is.
    read_only: true
    words: {gap: [间距]}
    reading: {unit: m}
    binding: {kind: topic, name: gap, type: std_msgs/Float32}
  pace:
    description: Pace.
    slots: {far_m: {type: number, unit: m, default: 1}}
    say: {en: ["strut [{far_m}]"]}
    steps:
      - repeat: 2
        do:
          - {skill: walk, slots: {direction: forward, distance_m: far_m}}
          - {skill: walk, slots: {direction: Backward}}
      - {skill: navigate_to, slots: {location: 厨房}}
"""
WARMER = "compare=above reading=get_temperature test=reading value=28"


def test_own_words_and_readings_are_understood(configured):
    dialogue = configured(ROBOT)
    for text, wanted in {
        "set the fan to run": "fan mode=run",
        "set the fan to execute": "nothing",
        "风扇调到全速": "fan mode=run",
        "风扇调到低": "fan mode=low",
        "dim to 30 percent": "dim level=30",
        "dim | 40%": "dim level=40",
        "亮度调到百分之三十": "dim level=30",
        "亮度调到一半": "dim level=50",
        "dim to 30 metres": "nothing",
        "spin the brush at 300 rpm": "spin rate=300",
        "刷子开到三百转": "spin rate=300",
        "if it is warmer than 28 degrees, set the fan to low": f"if {WARMER} [fan mode=low]",
        "要是气温超过二十八度，风扇调到低": f"if {WARMER} [fan mode=low]",
        "if it is warmer than 80 degrees fahrenheit, set the fan to low": "nothing",
        "if the gap is under 30 cm, dim to 5": "if compare=below reading=gap test=reading value=0.3 [dim level=5]",
        "如果门开着就左转": "if reading=door state=open test=reading [turn angle_deg=90]",
        "whenever the door is open, dim to 5%": "schedule reading=door state=open [dim level=5]",
        "flash red three times": "flash color=red times=3",
        "flash twice": "flash times=2",
        "闪三下": "flash times=3",
        "flash green": "nothing",
        "tilt to minus 20 degrees": "tilt pitch=-20",
        "tilt to 20": "tilt pitch=20",
        "duck": "tilt rise=-0.1",
        "rise by 2": "nothing",
        "rise by 2 | yes": "tilt rise=2",
        "strut 30 metres": "nothing",
    }.items():
        assert plan_of(dialogue, text, None).replace(" negated=False", "") == wanted, text


def test_a_skill_with_no_wording_is_spoken_of_in_its_own_phrasing(configured):
    dialogue = configured(ROBOT)
    assert dialogue.peek("dim to 5").reply == "OK, I'll dim my lamp to 5%."
    assert dialogue.peek("刷子开到300").reply == "好的，刷子开到300转。"
    assert dialogue.peek("unless the door is shut, set the fan off").reply.endswith("if the door is not closed.")


def test_steps_have_groups_constants_and_their_skills_defaults(configured):
    skills = configured(ROBOT).knowledge.catalog.skills
    walks = [{"direction": "forward", "distance_m": 2.0}, {"direction": "backward", "distance_m": 0.5}]
    assert tuple(steps_of(Intent("pace", {"far_m": 2.0}), skills)) == (
        Intent("repeat", {"times": 2}, tuple(Intent("walk", slots) for slots in walks)),
        Intent("navigate_to", {"location": "kitchen"}),
    )


@pytest.mark.parametrize(
    ("condition", "refusal"),
    [
        ({"reading": "wind", "state": "on"}, "I can test: get_temperature, door, gap"),
        ({"reading": "door", "state": "ajar"}, "open, closed"),
        ({"reading": "door", "compare": "above", "value": 1}, "open, closed"),
    ],
)
def test_a_clients_condition_is_checked(configured, condition, refusal):
    plan = [{"intent": "if", "slots": {"test": "reading", **condition}, "do": [{"intent": "get_pose"}]}]
    assert refusal in configured(ROBOT).accept(plan, Context(), None).turn.reply


def test_a_kept_grammar_follows_an_edit_and_outlives_damage(configured, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))

    def reads(phrasing, sentence):
        return [one.name for one in configured(ROBOT.replace("spin the brush", phrasing)).peek(sentence).intents]

    assert reads("whirl it", "whirl it at 5 rpm") == ["spin"]
    assert reads("twirl it", "whirl it at 5 rpm") == []
    kept = list((tmp_path / "car1/grammars").iterdir())
    assert len(kept) == 2
    for path in kept:
        path.write_bytes(path.read_bytes()[:1000])
    assert reads("whirl it", "whirl it at 5 rpm") == ["spin"]
