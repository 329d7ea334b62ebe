from dataclasses import replace

import pytest
from language.corpus import plan, tree
from language.worlds import FLAT, holding, plan_of, play

from car1_llm.turns import Intent

BLUE_BOX_HERE = "transport color=blue object=box to=user"
ALL_BOXES_HERE = "for_each each=object [transport object=box to=user]"
CUP_HERE = "transport object=cup to=user"
GOING = replace(FLAT, doing=(Intent("navigate_to", {"location": "kitchen"}),))


@pytest.mark.parametrize(
    ("script", "wanted"),
    [
        ("把盒子拿过来 | 蓝色的", BLUE_BOX_HERE),
        ("把盒子拿过来 | 蓝的那个", BLUE_BOX_HERE),
        ("把盒子拿过来 | 蓝色", BLUE_BOX_HERE),
        ("把盒子拿过来 | 拿蓝色的吧", BLUE_BOX_HERE),
        ("把盒子拿过来 | 我要蓝色的", BLUE_BOX_HERE),
        ("把盒子拿过来 | 嗯 | 红色的，不对，蓝色的", BLUE_BOX_HERE),
        ("把盒子拿过来 | 不是红色的，是蓝色的", BLUE_BOX_HERE),
        ("把盒子拿过来 | 书房的那个", "transport color=blue from=study object=box to=user"),
        ("把盒子拿过来 | 书桌上的", "transport color=blue from=desk object=box to=user"),
        ("把盒子拿过来 | 都要", ALL_BOXES_HERE),
        ("把盒子送到卧室 | 我要蓝色的", "transport color=blue object=box to=bedroom"),
        ("bring me the box | the blue one", BLUE_BOX_HERE),
        ("bring me the box | blue, please", BLUE_BOX_HERE),
        ("bring me the box | I mean the blue box", BLUE_BOX_HERE),
        ("bring me the box | the one on the desk", "transport color=blue from=desk object=box to=user"),
        ("bring me the box | both", ALL_BOXES_HERE),
        ("bring me the box | not the red one", BLUE_BOX_HERE),
        ("把盒子拿过来 | 第二个", BLUE_BOX_HERE),
        ("bring me the box | either", "transport color=red object=box to=user"),
        ("我饿了 | 好的，拿过来吧", "transport object=apple to=user"),
        ("bring me the box | turn left", "turn angle_deg=90"),
        ("bring me the box | never mind | the blue one", "nothing"),
        ("pick up the box and take it to the sofa | blue", "transport color=blue object=box to=sofa"),
        ("turn left, then bring the box | blue", "turn angle_deg=90; " + BLUE_BOX_HERE),
        ("把那个拿过来 | 杯子", CUP_HERE),
        ("把那个拿过来 | 盒子 | 蓝色的", BLUE_BOX_HERE),
        ("把杯子拿走 | 书房", "transport object=cup to=study"),
        ("take the cup away | to the study", "transport object=cup to=study"),
        ("把杯子拿走 | 放到书房", "transport object=cup to=study"),
        ("去车库 | 那就厨房吧", "navigate_to location=kitchen"),
        ("转一下 | 左边", "turn angle_deg=90"),
        ("turn 45 degrees | right", "turn angle_deg=-45"),
        ("turn left a bit | 20", "turn angle_deg=20"),
        ("往前走五百米 | 五米", "walk direction=forward distance_m=5"),
        ("去 | 厨房", "navigate_to location=kitchen"),
        ("帮我把…… | 嗯 | 杯子 | 拿过来", CUP_HERE),
        ("把杯子 | 放到桌上", "transport object=cup to=table"),
        ("bring me the | cup", CUP_HERE),
        ("bring me the | turn left", "turn angle_deg=90"),
        ("the cup | go to the study", "navigate_to location=study"),
        ("去厨房然后 | 左转", "navigate_to location=kitchen; turn angle_deg=90"),
        ("厨房 | 对", "navigate_to location=kitchen"),
    ],
)
def test_a_short_answer_settles_the_question(dialogue, script, wanted):
    assert plan_of(dialogue, script) == wanted


@pytest.mark.parametrize(
    ("script", "wanted"),
    [
        ("杯子在哪儿 | 把它拿过来", CUP_HERE),
        ("where is the blue box | bring it to me", BLUE_BOX_HERE),
        ("找一下杯子 | 先抓起来，然后放到右边", "grasp_object object=cup; place_object side=right"),
        ("go to the study | take the cup there", "transport object=cup to=study"),
        ("go to the study, then to the sofa | go back", "navigate_to location=study"),
        ("bring me the cup | put it back", "transport object=cup to=kitchen"),
        ("bring me the red box | now the other one", BLUE_BOX_HERE),
        ("bring me the red box | bring me the other box", BLUE_BOX_HERE),
        ("bring me the apple | and the cup", CUP_HERE),
        ("把苹果拿过来 | 杯子也拿过来", CUP_HERE),
        ("turn left 30 degrees | again", "turn angle_deg=30"),
        ("左转三十度 | 你在哪 | 再来一次", "turn angle_deg=30"),
        ("turn left | do that twice", "turn angle_deg=90; turn angle_deg=90"),
        ("右转 | 再转三十度", "turn angle_deg=-30"),
        ("把红盒子拿过来 | 不对，蓝色的", BLUE_BOX_HERE),
        ("把红盒子拿过来 | 不是红色的，是蓝色的", BLUE_BOX_HERE),
        ("turn left and go to the kitchen | no, the study", "navigate_to location=study"),
        ("往前走一米 | 再走一次", "walk direction=forward distance_m=1"),
        ("walk 1 m | same again but backwards", "nothing"),
        ("厨房在哪儿 | 去那里", "navigate_to location=kitchen"),
        ("again", "nothing"),
        ("where is the cup | clear | bring it to me", "nothing"),
        (
            "get the cup, go to the study and put it down",
            "grasp_object object=cup; navigate_to location=study; place_object",
        ),
        ("bring me the cup and put it down", CUP_HERE),
        ("去厨房把盒子拿过来", "transport color=red from=kitchen object=box to=user"),
        ("bring me all the boxes", ALL_BOXES_HERE),
        ("把两个盒子都拿过来", ALL_BOXES_HERE),
        ("把桌上的水和苹果拿过来", "transport from=table object=water to=user; transport object=apple to=user"),
        (
            "go to the kitchen, then bring me the medicine",
            "navigate_to location=kitchen; transport object=medicine to=user",
        ),
        ("I'm in the study, bring me the cup", "transport object=cup to=study"),
        ("把苹果拿到我房间", "nothing"),
        ("pick up the green one", "grasp_object color=green object=cube"),
    ],
)
def test_words_refer_to_the_dialogue_and_the_world(dialogue, script, wanted):
    assert plan_of(dialogue, script) == wanted


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("bring it to me", "place_object location=user"),
        ("把杯子放到书桌上", "place_object location=desk"),
        ("take the cup to the study", "place_object location=study"),
        ("放下杯子", "place_object"),
        ("把它放到右边", "place_object side=right"),
        ("put it down and pick up the apple", "place_object; grasp_object object=apple"),
    ],
)
def test_what_is_held_is_not_fetched_again(dialogue, text, wanted):
    assert plan_of(dialogue, text, holding("cup")) == wanted


def test_a_question_names_the_choices(dialogue):
    turn = dialogue.hear("bring me the box", FLAT)
    assert (turn.kind, turn.reply) == ("clarify", "Which box: the red box or the blue box?")


@pytest.mark.parametrize(
    "text", ["然后去书房", "after that, go to the study", "做完之后去书房", "when you're done go to the study"]
)
def test_then_queues_and_a_plain_command_preempts(dialogue, text):
    assert dialogue.hear(text, GOING).queued
    assert not dialogue.hear("go to the study", GOING).queued
    assert not dialogue.hear("算了，回来", GOING).queued
    assert not dialogue.hear("后退半米", GOING).queued


def test_a_queued_step_is_judged_by_the_world_that_the_running_plan_leaves(dialogue):
    fetching = replace(FLAT, doing=(Intent("grasp_object", {"object": "cup"}),))
    assert plan_of(dialogue, "then put it down", fetching) == "place_object"
    assert plan_of(dialogue, "then pick up the apple", fetching) == "nothing"


def test_a_continuation_joins_and_a_correction_replaces(dialogue):
    dialogue.hear("去厨房", FLAT)
    joined = dialogue.hear("把盒子拿过来", GOING, continuation=True)
    assert (joined.queued, plan(joined.intents)) == (True, "transport color=red object=box to=user")
    dialogue.hear("往前走", FLAT)
    corrected = dialogue.hear("两米", GOING, continuation=True)
    assert (corrected.queued, plan(corrected.intents)) == (False, "walk direction=forward distance_m=2")
    assert not dialogue.hear("不对，去卧室", GOING, continuation=True).queued


def test_a_continuation_that_is_no_command_stops_what_its_beginning_started(dialogue):
    assert plan_of(dialogue, "炒个菜", GOING, continuation=True) == "stop"
    assert plan_of(dialogue, "谢谢", GOING, continuation=True) == "nothing"


def test_forbidding_what_is_under_way_stops_it(dialogue):
    assert plan_of(dialogue, "don't go to the kitchen", GOING) == "stop"
    assert plan_of(dialogue, "don't go to the study", GOING) == "nothing"
    assert plan_of(dialogue, "don't stop", GOING) == "nothing"


def test_a_stop_holds_though_the_command_after_it_is_refused(dialogue):
    assert plan_of(dialogue, "停，去车库", GOING) == "stop"
    assert plan_of(dialogue, "stop, where are you", GOING) == "stop; get_pose"
    assert plan_of(dialogue, "bring me the box | stop", GOING) == "stop"


def test_doubt_asks_first_but_never_delays_a_stop(dialogue):
    asked = dialogue.hear("前进两米", FLAT, doubt="number")
    assert (asked.kind, asked.intents) == ("clarify", ())
    assert plan_of(dialogue, "对") == "walk direction=forward distance_m=2"
    dialogue.hear("前进两米", FLAT, doubt="number")
    assert plan_of(dialogue, "不，一米") == "walk direction=forward distance_m=1"
    assert plan_of(dialogue, "停", doubt="negation") == "stop"


@pytest.mark.parametrize(
    "text", ["帮我把", "把蓝色的盒子", "去厨房然后", "嗯", "不要", "bring me the.", "go to the, um"]
)
def test_a_sentence_that_breaks_off_is_unfinished(dialogue, text):
    assert dialogue.peek(text).unfinished


@pytest.mark.parametrize(
    ("need", "kind"),
    [("我渴了", "water"), ("I'm hungry", "apple"), ("给我拿点喝的", "water"), ("I have a headache", "medicine")],
)
def test_a_need_is_confirmed_first(dialogue, need, kind):
    assert plan_of(dialogue, need) == "nothing"
    assert plan_of(dialogue, "好的") == f"transport object={kind} to=user"
    assert plan_of(dialogue, f"{need} | no | yes") == "nothing"


@pytest.mark.parametrize(
    ("text", "steps"),
    [
        (
            "先看看自己在哪，如果还没到 (1, 1) 就走过去",
            "get_pose; if negated=True test=at x=1 y=1 [navigate_to x=1 y=1]",
        ),
        ("if there is a cup, bring it", f"if object=cup test=exists [{CUP_HERE}]"),
        ("bring the cup if there is one", f"if object=cup test=exists [{CUP_HERE}]"),
        ("如果有遥控器就拿过来", "if object=remote test=exists [transport object=remote to=user]"),
        (
            "如果桌上有水，就拿过来，否则回起点",
            "if location=table object=water test=exists [transport from=table object=water to=user]"
            " else [navigate_to location=start]",
        ),
        (
            "go to the kitchen and if there's an apple, pick it up",
            "navigate_to location=kitchen; if location=kitchen object=apple test=exists"
            " [grasp_object from=kitchen object=apple]",
        ),
        ("if you're not in the study, go there", "if location=study negated=True test=at [navigate_to location=study]"),
        ("电量低于百分之三十就去充电", "if percent=30 test=battery_below [navigate_to location=charger]"),
        ("go charge if the battery is low", "if percent=20 test=battery_below [navigate_to location=charger]"),
        ("if you're holding something, put it down", "if test=holding [place_object]"),
        (
            "去厨房看看有没有杯子，有的话拿过来",
            "navigate_to location=kitchen; look_around; report about=objects location=kitchen object=cup;"
            " if location=kitchen object=cup test=exists [transport from=kitchen object=cup to=user]",
        ),
        ("如果下雨就去厨房", "nothing"),
    ],
)
def test_a_condition_is_left_for_the_executive(dialogue, text, steps):
    assert plan_of(dialogue, text).replace(" negated=False", "") == steps


@pytest.mark.parametrize(
    ("script", "words"),
    [
        ("我叫小明 | 左转 | 我刚才说我叫什么？", "你叫小明"),
        ("你好，我叫小明，今年十岁 | 你还记得我叫什么名字吗", "你叫小明"),
        ("我是小明 | 我是谁", "你叫小明"),
        ("My name is Ann Lee | what's my name?", "Ann Lee"),
        ("hi, I'm Tom | do you remember my name", "Tom"),
        ("我叫小明 | clear | 我叫什么", "还没告诉"),
        ("what are you doing", "go to the kitchen"),
        ("你在干什么", "去厨房"),
        ("what can you do", "fetch things"),
        ("去车库", "厨房"),
        ("以 3 米/秒的速度飞奔向前", "0.5"),
        ("go to the kitchen and make coffee", "make coffee"),
        ("把钢琴搬到卧室", "钢琴"),
    ],
)
def test_replies_say_what_matters(dialogue, script, words):
    assert words in play(dialogue, script, GOING).reply


def test_peek_changes_nothing(dialogue):
    dialogue.hear("bring me the box", FLAT)
    dialogue.peek("when I say tour, go to the study")
    assert plan_of(dialogue, "the blue one") == BLUE_BOX_HERE
    assert not dialogue.taught.routines


ALL_BUT_THE_CUP = "for_each each=object except=[{'object': 'cup'}] [transport from=kitchen object=* to=desk]"
THERE_AND_BACK = "navigate_to location=entrance; navigate_to location=sofa"


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("apart from the cup, carry everything in the kitchen to the desk", ALL_BUT_THE_CUP),
        ("除了杯子，厨房的东西都放到书桌上", ALL_BUT_THE_CUP),
        ("从沙发到门口跑两个来回", f"navigate_to location=sofa; repeat times=2 [{THERE_AND_BACK}]"),
        ("three times, turn left and wait 2 seconds", "repeat times=3 [turn angle_deg=90; wait duration_s=2]"),
        ("向右转两圈半", "repeat times=2 [turn angle_deg=-360]; turn angle_deg=-180"),
        ("keep going forward until I say stop", "repeat until=stop [walk direction=forward distance_m=20]"),
        ("keep turning left", "repeat until=stop [turn angle_deg=360]"),
        ("fetch both the apple and the cup", "transport object=apple to=user; transport object=cup to=user"),
        ("turn left, no wait, right", "turn angle_deg=-90"),
        ("turn left | no wait here", "stop"),
        (
            "find the water and if you can't find it get the cup",
            "look_for object=water; if negated=True object=water test=exists [transport object=cup to=user]",
        ),
    ],
)
def test_counts_sets_and_tests_cover_what_was_meant(dialogue, text, wanted):
    assert tree(play(dialogue, text).intents) == wanted
