import json
import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from bench.stand_in import Say, StandIn
from car1_common.errors import Car1Error, ConfigError
from car1_llm.home_map import HomeMap
from car1_llm.model import client, streams
from car1_llm.model.assistant import Assistant
from car1_llm.model.briefing import Briefing
from car1_llm.model.endpoint import endpoint_at
from car1_llm.model.memory import Memory, tokens_in
from car1_llm.model.settings import ModelSettings
from car1_llm.turns import Intent, Turn

ORDER = Turn("scoot over to the sofa", "clarify", "I did not follow.", for_model=True)
TALK = Turn("tell me about cats", "chat", "I only know commands.", for_model=True)
GO = '[{"intent": "navigate_to", "location": "sofa"}]'
GO_NATIVE = ("navigate_to", '{"location": "sofa"}')
FLY = '[{"intent": "fly"}]'
PLAN = (Intent("navigate_to", {"location": "sofa"}),)
NEVER_S = 60


class User:
    """Asks an assistant whose judge accepts any known skill."""

    def __init__(self, catalog, url, **settings):
        self.assistant = Assistant(ModelSettings(llm=url, **settings), catalog)
        self.skills, self.heard, self.withdrawn = catalog.skills, [], threading.Event()
        self.spoke, self.briefing = threading.Event(), Briefing(catalog, HomeMap(catalog))

    def judge(self, calls):
        if any(call["intent"] not in self.skills for call in calls):
            return Turn("", "clarify", "No such skill.", for_model=True)
        return Turn("", "control", "OK.", tuple(Intent(call["intent"], call["slots"]) for call in calls))

    def run_tool(self, intent):
        if intent.slots.get("expression") == "1/0":
            raise Car1Error("No answer.")
        return "42"

    def hear(self, sentence):
        self.heard.append(sentence)
        self.spoke.set()

    def ask(self, turn=ORDER):
        return self.assistant.answer(
            turn,
            self.briefing,
            judge=self.judge,
            run_tool=self.run_tool,
            on_sentence=self.hear,
            withdrawn=self.withdrawn,
        )


@pytest.fixture
def serve(catalog, monkeypatch):
    monkeypatch.setattr(client, "BUSY_WAITS_S", (0, 0, 0))
    servers = []

    def serve(*script, dialect="lenient", models=("one",), **settings):
        servers.append(StandIn(*script, dialect=dialect, models=models))
        return servers[-1], User(catalog, servers[-1].url, **settings)

    yield serve
    for server in servers:
        server.server_close()


def prompt(server, index=-1):
    return server.requests[index]["messages"][-1]["content"]


@pytest.mark.parametrize("size", ["small", "large"])
@pytest.mark.parametrize("say", [GO, Say(calls=[GO_NATIVE]), Say(calls=[GO_NATIVE], streams=False)])
def test_a_plan_is_judged_and_none_of_it_is_spoken(serve, size, say):
    _, user = serve(say, llm_size=size)
    turn = user.ask()
    assert (turn.intents, turn.made_by, user.heard) == (PLAN, "model", [])


def test_stock_rkllm_gets_the_skills_in_the_one_message_that_it_reads(serve):
    call = "<function=navigate_to><parameter=location>sofa</parameter></function>"
    server, user = serve(f"<think>Sofa. Yes.</think><tool_call>{call}</tool_call>", dialect="rkllm")
    assert user.ask(TALK).intents == PLAN
    assert "navigate_to" in prompt(server) and TALK.text in prompt(server)
    assert (server.requests[0]["enable_thinking"], server.refusals, user.heard) == (False, [], [])


def test_a_dropped_stream_is_asked_again_once_rkllm_is_free(serve):
    first_of_two_calls = '<tool_call>{"name": "reset"}</tool_call>'
    server, user = serve(Say(first_of_two_calls, finish=None), GO, dialect="rkllm")
    assert (user.ask().intents, server.refusals) == (PLAN, [503])


def test_the_box_s_broken_native_call_is_retried_and_its_message_rules_are_kept(serve):
    broken, look_up = Say(calls=[("navigate_to", '{"location": "so')]), Say(calls=[("get_pose", "")])
    server, user = serve(broken, look_up, Say(calls=[GO_NATIVE]), dialect="box", llm_size="large")
    assert (user.ask().intents, server.refusals) == (PLAN, [])
    assert json.loads(prompt(server)) == {"ok": True, "result": "42"}


def test_a_server_that_rejects_extra_fields_is_asked_plainly_from_then_on(serve):
    server, user = serve(GO, dialect="strict")
    assert (user.ask().intents, user.ask().intents, server.refusals) == (PLAN, PLAN, [400] * 3)


@pytest.mark.parametrize("cut", [Say(GO[:-2]), Say(GO, finish="length"), Say(GO, finish=None)])
def test_a_truncated_answer_is_retried_once(serve, cut):
    server, user = serve(cut, llm_size="large")
    assert (user.ask(), len(server.requests)) == (ORDER, 2)


@pytest.mark.parametrize(
    ("wrong", "error"), [(FLY, "No such skill."), ('[{"intent": "calculator", "expression": "1/0"}]', "No answer.")]
)
def test_a_failure_goes_back_to_the_model_which_corrects_itself(serve, wrong, error):
    server, user = serve(wrong, GO)
    assert user.ask().intents == PLAN
    assert json.dumps({"ok": False, "error": error}) in prompt(server)


@pytest.mark.parametrize(("size", "rounds"), [("small", 3), ("large", 8)])
@pytest.mark.parametrize("turn", [ORDER, TALK])
def test_the_rounds_are_bounded(serve, size, rounds, turn):
    server, user = serve(*(FLY.replace("fly", f"fly{n}") for n in range(20)), llm_size=size)
    assert (user.ask(turn), len(server.requests)) == (turn, rounds)


@pytest.mark.parametrize(
    ("say", "trouble"),
    [
        (Say(status=503), "answered 503"),
        (Say("no such model", status=404), "no such model"),
        (Say(status=401), "CAR1_LLM_KEY"),
        (Say(raw=b"<html>It works!</html>"), "unreadable"),
        (Say(raw=b"data: \xff\xfe\n\n"), "does not answer as"),
        (Say(raw=b"data: [1, 2]\n\n"), "does not answer as"),
        (Say(raw=b'data: {"choices": {"a": 1}}\n\n'), "does not answer as"),
        (Say(raw=b'data: {"choices": [{"delta": {"content": 5}}]}\n\n'), "does not answer as"),
        (Say(raw=b'data: {"error": {"message": "out of memory"}}\n\n'), "does not answer as"),
    ],
)
def test_a_faulty_server_leaves_the_grammar_s_turn_and_the_next_sentence_is_served(serve, say, trouble):
    server, user = serve(say)
    assert (user.ask(TALK), user.heard) == (TALK, [])
    assert trouble in user.assistant.trouble
    server.script = [GO]
    assert (user.ask().intents, user.assistant.trouble) == (PLAN, "")


def test_small_talk_is_answered_though_the_model_rambles_when_asked_for_a_plan(serve):
    server, user = serve(Say("[" + '{"intent": "reset"}, ' * 30, finish="length"), "Cats purr.")
    assert (user.ask(TALK).reply, len(server.requests)) == ("Cats purr.", 2)
    assert "navigate_to" not in prompt(server)


def test_an_endless_answer_is_cut_off(serve, monkeypatch):
    monkeypatch.setattr(streams, "MAX_ANSWER_CHARS", 100)
    _, user = serve(Say(GO + " " * 200, then_wait_s=NEVER_S))
    assert user.ask() == ORDER


@pytest.mark.parametrize("say", [Say(GO, wait_s=NEVER_S), Say(GO, then_wait_s=NEVER_S)])
def test_a_server_that_hangs_runs_into_the_time_limit(serve, say):
    _, user = serve(say, llm_timeout_s=0.1)
    assert user.ask() == ORDER
    assert "no answer within 0.1 s" in user.assistant.trouble


def test_an_absent_server_is_named(serve):
    server, user = serve(GO)
    server.server_close()
    assert user.ask() == ORDER
    with pytest.raises(Car1Error, match=f"Nothing answers at {server.url}"):
        user.assistant.check()


def test_a_withdrawn_request_returns_without_its_answer(serve):
    server, user = serve(Say(GO, wait_s=NEVER_S))
    with ThreadPoolExecutor() as pool:
        asking = pool.submit(user.ask)
        assert server.asked.wait(20)
        user.withdrawn.set()
        assert asking.result(20) == ORDER


def test_requests_go_one_at_a_time(serve):
    server, user = serve(Say(GO, wait_s=0.05), dialect="box")
    with ThreadPoolExecutor() as pool:
        assert [turn.intents for turn in pool.map(user.ask, [ORDER] * 3)] == [PLAN] * 3
    assert server.refusals == []


def test_a_chat_reply_is_spoken_before_it_has_ended(serve):
    server, user = serve("[]", Say("Cats purr. They nap.", then_wait_s=NEVER_S), dialect="rkllm")
    with ThreadPoolExecutor() as pool:
        asking = pool.submit(user.ask, TALK)
        assert user.spoke.wait(20)
        assert user.heard == ["Cats purr."]
        server.ended.set()
        turn = asking.result(20)
    assert (turn.kind, turn.reply, turn.intents) == ("chat", "Cats purr. They nap.", ())


@pytest.mark.parametrize("size", ["small", "large"])
@pytest.mark.parametrize(("turn", "text"), [(ORDER, "The sofa is lovely."), (TALK, "Sure! I'm on my way.")])
def test_words_are_not_passed_off_as_a_motion(serve, size, turn, text):
    _, user = serve(text, llm_size=size)
    assert (user.ask(turn), user.heard) == (turn, [])


@pytest.mark.parametrize(("size", "dialect"), [("small", "rkllm"), ("large", "box")])
def test_chat_remembers_six_turns_until_cleared(serve, size, dialect):
    server, user = serve("Noted.", llm_size=size, dialect=dialect)
    user.assistant.remember(Turn("my cat is Biscuit", "chat", "Noted."))
    for number in range(5):
        user.assistant.remember(Turn(f"sentence {number}", "control", "OK."))
    user.ask(TALK)
    assert "Biscuit" in str(server.requests[-1])
    user.assistant.clear()
    user.ask(TALK)
    assert "Biscuit" not in str(server.requests[-1])


def test_long_turns_are_shortened_so_that_six_fit():
    memory = Memory(30)
    for number in range(30):
        memory.add(f"{number}号" + "猫" * 900, "meow " * 900)
    recalled = memory.recall(600)
    assert [exchange.said[:3] for exchange in recalled] == [f"{number}号" for number in range(24, 30)]
    assert sum(tokens_in(text) for exchange in recalled for text in exchange) <= 600


def test_a_small_model_is_told_only_the_names_that_may_matter(serve, catalog):
    server, user = serve(GO)
    user.ask()
    user.ask()
    assert server.requests[0] == server.requests[1] and "nightstand" in prompt(server) and "remote" in prompt(server)
    crowded = replace(catalog, places={f"bay {n}": catalog.places["desk"] for n in range(1000)} | catalog.places)
    User(crowded, server.url).ask()
    assert "sofa" in prompt(server).partition("Convert")[0] and "kitchen" in prompt(server)
    assert len(prompt(server)) < 800  # bench.tokens counts about 2.8 characters a token


def test_a_name_is_needed_only_where_there_are_several_models(serve):
    server, user = serve(GO)
    user.ask()
    assert server.requests[0]["model"] == "one"
    assert f"{server.url} serves one" in user.assistant.check() and len(server.requests) == 2
    _, user = serve(GO, models=("one", "two"), model="three")
    with pytest.raises(Car1Error, match="offers one, two"):
        user.assistant.check()


def test_nothing_meant_for_openai_reaches_another_server(serve, monkeypatch):
    for name in ("API_KEY", "ADMIN_KEY", "ORG_ID", "PROJECT_ID"):
        monkeypatch.setenv(f"OPENAI_{name}", "private")
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", "X-Token: private\nAuthorization: private")
    server, user = serve(GO)
    assert user.ask().intents == PLAN
    assert "private" not in str(server.headers)
    monkeypatch.setenv("CAR1_LLM_KEY", "ours")
    server, user = serve(GO)
    user.ask()
    assert {headers["authorization"] for headers in server.headers} == {"Bearer ours"}


def test_a_local_server_is_not_reached_through_a_proxy(serve, monkeypatch):
    proxy, _ = serve(GO)
    monkeypatch.setenv("http_proxy", proxy.url.removesuffix("/v1"))
    monkeypatch.setenv("no_proxy", "")
    server, user = serve(GO)
    user.ask()
    assert (len(server.requests), proxy.headers) == (1, [])


def test_a_provider_s_key_goes_only_to_its_own_host_over_https(monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "private")
    assert endpoint_at("https://api.openai.com/v1").key == "private"
    for url in ("http://api.openai.com/v1", "https://api.openai.com.example/v1", "https://api.deepseek.com"):
        assert endpoint_at(url).key == ""


@pytest.mark.parametrize("url", ["localhost:8080", "ftp://box", "http://box:port", "http://me:secret@box/v1"])
def test_a_bad_url_is_refused_without_echoing_a_password(url):
    with pytest.raises(ConfigError) as raised:
        endpoint_at(url)
    assert "secret" not in str(raised.value)


@pytest.mark.parametrize("path", ["", "/", "/v1/", "/v1/chat/completions"])
def test_a_url_may_be_given_as_it_is_usually_copied(path):
    assert endpoint_at(f"http://box:8080{path}").url == "http://box:8080/v1"


def sse(*deltas):
    return "".join(f"data: {json.dumps({'choices': [{'delta': delta}]})}\n\n" for delta in deltas).encode()


def call_chunk(arguments):
    return {"tool_calls": [{"index": 0, "id": "1", "function": {"name": "navigate_to", "arguments": arguments}}]}


@pytest.mark.parametrize(
    "say",
    [
        Say(raw=sse({"content": GO}) + b"data: [DONE]\n\n"),
        Say(raw=sse(call_chunk(GO_NATIVE[1]), call_chunk(GO_NATIVE[1])) + b"data: [DONE]\n\n"),
        Say(raw=sse({"reasoning": "[1]"}, {"content": GO}) + b"data: [DONE]\n\n"),
        '<|FunctionCallBegin|>[{"name": "navigate_to", "parameters": {"location": "sofa"}}]<|FunctionCallEnd|>',
    ],
    ids=["no finish reason", "arguments twice", "reasoning", "doubao"],
)
def test_the_habits_of_proxies_and_hosts_are_met(serve, say):
    server, user = serve(say, llm_size="large")
    assert (user.ask().intents, len(server.requests)) == (PLAN, 1)


@pytest.mark.parametrize("size", ["small", "large"])
@pytest.mark.parametrize("thought", ["Okay, the user wants cats. Be brief. ", "Cats. Hm. Be brief. "])
def test_a_thought_with_no_opening_tag_is_not_spoken(serve, size, thought):
    _, user = serve(f"{thought}</think>Cats purr.", llm_size=size)
    assert (user.ask(TALK).reply, user.ask(TALK).reply, user.heard) == ("Cats purr.", "Cats purr.", ["Cats purr."] * 2)


def test_a_server_that_needs_reasoning_off_and_nothing_else_is_served(serve):
    server, user = serve(Say(calls=[GO_NATIVE]), dialect="openai", llm_size="large", llm_max_tokens=500)
    assert (user.ask().intents, server.requests[0]["max_completion_tokens"]) == (PLAN, 500)


def test_temperature_and_the_token_limit_can_be_set(serve):
    server, user = serve(GO, llm_temperature=0.7, llm_max_tokens=900)
    user.ask()
    assert [server.requests[0][key] for key in ("temperature", "max_tokens", "reasoning_effort")] == [0.7, 900, "none"]


def test_rkllm_with_no_v1_is_found_and_asked_for_whole_answers(serve):
    server, user = serve(GO, dialect="old_rkllm")
    assert (user.ask().intents, user.ask().intents, server.refusals) == (PLAN, PLAN, [404])


def test_models_are_listed_with_the_headers_that_anthropic_wants(serve, monkeypatch):
    monkeypatch.setenv("CAR1_LLM_KEY", "ours")
    server, user = serve(GO)
    user.assistant.check()
    assert server.headers[0]["x-api-key"] == "ours" and "anthropic-version" in server.headers[0]


def test_doctor_s_request_finds_a_server_that_lists_a_model_and_cannot_answer(serve):
    _, user = serve(Say("out of memory", status=500))
    with pytest.raises(Car1Error, match="out of memory"):
        user.assistant.check()
