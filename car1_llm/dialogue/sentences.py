"""What a sentence amounts to in the dialogue: a command, an answer, a correction, a lesson or talk."""

from dataclasses import replace
from itertools import pairwise

from car1_common.skills import Trait
from car1_llm.dialogue.answers import Answer
from car1_llm.dialogue.attachment import likelier_readings
from car1_llm.dialogue.checks import evidence_in_clauses, mentions_in
from car1_llm.dialogue.context import Pending
from car1_llm.dialogue.effects import MoveSchedule
from car1_llm.dialogue.errand_clauses import ErrandClauses
from car1_llm.dialogue.plan_checker import PlanChecker
from car1_llm.dialogue.planner import one_each
from car1_llm.dialogue.respoken import as_clauses
from car1_llm.dialogue.situation import Objection
from car1_llm.dialogue.small_talk import SmallTalk, name_in
from car1_llm.dialogue.timing import hours_in, schedule_in
from car1_llm.dialogue.validator import validate
from car1_llm.home_map import USER
from car1_llm.language.clauses import IN_SEQUENCE, Clause, NoCommand, Scope, SpokenGroup
from car1_llm.language.clues import cued_skills, hints_at_stop, is_cry, says_stop
from car1_llm.language.discourse import Discourse, Meaning
from car1_llm.language.flags import Flag
from car1_llm.language.fragments import fit, things_of, unknown_names
from car1_llm.language.mood import vetoes
from car1_llm.language.reader import Reading
from car1_llm.language.repairs import Repairs
from car1_llm.language.values import Spot, Thing
from car1_llm.plans import SCHEDULE
from car1_llm.turns import RESUME, STOP, Turn

# Talk that may stand beside a command.
ASIDES = ("yes", "no", "greet", "thanks", "remark", "need", "mention", "whereabouts", "tell_name")


class Sentence:
    def __init__(self, checker: PlanChecker, doubt: str, continuation: bool) -> None:
        self._checker, self._doubt, self._continuation = checker, doubt, continuation
        self._situation, self._context = checker.situation, checker.context
        self._skills = checker.reader.skills
        self._discourse = Discourse(self._skills)
        self._repairs = Repairs(self._skills)
        self._situation.doubt_hearing(doubt)
        self._pending, self._context.pending = self._context.pending, None
        self._scheduled, self._context.scheduled = self._context.scheduled, None
        self.unread: Reading | None = None  # set if a guess may do better than the turn

    def understand(self, text: str) -> Turn:
        text, reading = self._with_beginning(text)
        if is_cry(reading.lattice) and not any("text" in clause.values for clause in reading.clauses):
            return self._checker.help()
        try:
            turn = self._respond(text, reading)
        except NoCommand:
            turn = self._not_understood(reading)
        except Objection as objection:
            turn = self._checker.ask(objection.words)
        if turn.intents or any(clause.act == "teach_routine" for clause in reading.clauses):
            return turn
        if self._continuation and not reading.clauses and not reading.unfinished and self._is_moving():
            return self._checker.stop(turn.reply)  # what set it moving was only the start of this
        if turn.offer and self._is_moving() and hints_at_stop(reading.lattice):
            return replace(self._checker.stop(turn.reply), offer=turn.offer)
        is_a_name = all(clause.act in ("fragment", "mention") for clause in reading.clauses)
        is_unread = not reading.clauses or turn.for_model or any(map(unknown_names, reading.clauses))
        may_be_moving = self._is_moving() or not self._situation.world
        if ((is_unread or is_a_name) and says_stop(reading.lattice)) or (
            is_unread and may_be_moving and hints_at_stop(reading.lattice)
        ):
            self._context.pending = None
            return replace(self._checker.stop(), unfinished=turn.unfinished and not says_stop(reading.lattice))
        self.unread = reading if (is_unread or turn.unfinished) and turn.reply and not turn.offer else None
        return turn

    def _with_beginning(self, text: str) -> tuple[str, Reading]:
        """The sentence joined to one that broke off before it, if it reads better so."""
        alone = self._read(text)
        if not (self._pending and self._pending.beginning) or says_stop(alone.lattice):
            return text, alone
        joined = f"{self._pending.beginning} {text}"
        together = self._read(joined)
        if together.unfinished and not alone.clauses:
            return joined, together
        if not together.clauses or together.clauses[0].act == "fragment":
            return text, alone
        # 把杯子 … 放到桌上 is one command; "go to … go to the study" is the same either way.
        is_fresh_start = any(clause.skill for clause in alone.clauses) and any(map(unknown_names, together.clauses))
        return (text, alone) if is_fresh_start else (joined, together)

    def _is_moving(self) -> bool:
        return bool(self._situation.world and self._situation.world.doing)

    def _read(self, text: str) -> Reading:
        return self._checker.reader.read(text, self._situation.lexicon)

    def _unfinished(self, text: str, key: str = "broke_off") -> Turn:
        return replace(self._checker.ask(self._situation.say(key), Pending(beginning=text)), unfinished=True)

    def _respond(self, text: str, reading: Reading) -> Turn:
        if self._pending and self._pending.offer and reading.lattice.read("consent"):
            reading = Reading(reading.lattice, (Clause(act="yes"),))
        clauses = reading.clauses
        if reading.unfinished and reading.lattice.is_over(0):  # only a hesitation: any question stays open
            self._context.pending = self._pending
            return replace(self._checker.blank, unfinished=True)
        if reading.unfinished:
            return self._unfinished(text)
        # A "yes" that runs on from a name is the rest of another word: 药是 is a misheard 钥匙.
        if not clauses or any(things_of(a) and b.act == "yes" and not b.link for a, b in pairwise(clauses)):
            raise NoCommand
        if clauses[0].act == "teach_routine":
            return self._learn_routine(clauses[0], clauses[1:]) if clauses[1:] else self._unfinished(text)
        if any(a.skill == STOP.name and b.act == "routine" and b.link == "none" for a, b in pairwise(clauses)):
            return self._checker.stop()  # "stop patrol" names what to stop, and not what to do next
        if self._pending and (answer := Answer(self._checker, self._pending, bool(self._doubt)).take(clauses)):
            return answer
        meaning = self._discourse.interpret(clauses)
        if not meaning.requests:
            return self._without_requests(meaning)
        if _passes_over_unknown(clauses, meaning):
            raise NoCommand
        for clause in meaning.talk:
            self._note_aside(clause, meaning)
        if meaning.requests[0].act == "fragment" and not self._complete_fragment(meaning):
            return self._unfinished(text, "what_about")
        first = clauses[0]
        queued = not meaning.stops and (
            first.link in IN_SEQUENCE or Flag.HAPPENS_SOONER in first.flags or self._continuation
        )
        requests = self._grouped(meaning)
        self._situation.doubts += [""] * meaning.unsure
        corrects = first.link == "repair" or Flag.CORRECTED in meaning.requests[0].flags
        if self._scheduled and (corrects or queued):  # it may be meant for that time, and not for now
            self._situation.doubts.append(self._situation.say("schedule_stays"))
        turn = self._checker.run_clauses(requests, queued and not corrects)
        turn = replace(turn, for_model=any(map(unknown_names, meaning.requests)) and not turn.intents)
        if turn.kind != "control" and (stop := self._stop_if_meant(meaning, turn.reply)):
            return replace(stop, intents=(STOP, *turn.intents), offer=turn.offer)
        return turn

    def _grouped(self, meaning: Meaning) -> list[Clause]:
        if any(Flag.STANDING in clause.flags for clause in meaning.forbidden):
            raise Objection(self._situation.say("one_thing_at_a_time"))
        first, *others = meaning.requests
        spots = first.values.get("location", ()) if self._skills.has(first.skill, Trait.GOES_TO) else ()
        is_ruled = isinstance(spots, tuple) and len(spots) == 1 and spots[0].key in self._situation.home.rules
        if is_ruled and not others and first.flags & {Flag.PERMITS, Flag.QUESTION_ENDING} == {Flag.PERMITS}:
            return [Clause(self._skills.named(Trait.KEEPS_OUT), values={"location": spots, "rule": "lift"})]
        requests = likelier_readings(meaning.requests, self._skills, self._situation)
        requests, when = schedule_in(requests, self._situation)
        errands = ErrandClauses(self._situation, self._skills)
        meaning.requests = errands.expand(requests)
        meaning.unsure |= errands.unsure
        later = (Scope(SpokenGroup(SCHEDULE, when, settled=True)),) if when else ()
        return [replace(clause, within=later + clause.within) for clause in self._discourse.grouped(meaning)]

    def _rules(self, meaning: Meaning) -> list[Clause]:
        """ "Stay out of the bedroom", with nothing to do meanwhile, holds until it is lifted."""
        return [
            Clause(
                self._skills.named(Trait.KEEPS_OUT),
                values={"location": clause.values["location"], **hours_in(clause, self._situation)},
            )
            for clause in meaning.forbidden
            if self._skills.has(clause.skill, Trait.GOES_TO)
            and isinstance(clause.values.get("location"), tuple)
            and not clause.flags.isdisjoint((Flag.KEEP_OUT, Flag.STANDING, Flag.AT_NIGHT))
        ]

    def _not_understood(self, reading: Reading) -> Turn:
        situation, lattice = self._situation, reading.lattice
        self._context.pending = None
        for clause in reading.read_part:  # "my name is Ann, and I live here"
            if clause.act == "tell_name":
                self._context.name = name_in(clause)
        names_something = any(symbol in edges for edges in lattice.plain.edges for symbol in ("<place>", "<object>"))
        begins_as_order = any(c.skill and c.values and not self._skills[c.skill].read_only for c in reading.read_part)
        if (
            (begins_as_order or (names_something and cued_skills(lattice)))
            and not reading.clauses
            and not vetoes(lattice)
        ):
            key = "partly_understood" if begins_as_order else "not_understood"
            return replace(self._checker.ask(situation.say(key, rest=reading.unread)), for_model=True)
        return replace(self._checker.blank, reply=situation.say("no_command"), for_model=True)

    def _without_requests(self, meaning: Meaning) -> Turn:
        checker, talk = self._checker, meaning.talk
        if rules := self._rules(meaning):
            turn = checker.run_clauses(rules, queued=False)
            return self._stop_if_meant(meaning, turn.reply) or turn
        if stop := self._stop_if_meant(meaning):
            return stop
        if meaning.forbidden:
            is_stop = meaning.forbidden[0].skill == STOP.name
            return replace(checker.blank, reply=self._situation.say("not_stopping" if is_stop else "will_not"))
        if all(clause.act == "no" and Flag.POLITE_NO not in clause.flags for clause in talk):
            return replace(checker.stop(), unfinished=len(talk) == 1)  # "No!" stops; it may also begin "no, go to…"
        if any(Flag.GO_AHEAD in clause.flags for clause in talk):
            return checker.run_clauses([Clause(RESUME.name)], queued=False)
        if need := next((clause for clause in talk if clause.act == "need"), None):
            fetch = Clause(
                self._skills.named(Trait.DELIVERS), values={"object": (Thing(tag=need.values["tag"]),), "to": USER}
            )
            return checker.run_clauses([fetch], queued=False)
        main = [clause for clause in talk if clause.act not in ASIDES] or talk[-1:]
        if len(main) > 1 and {clause.act for clause in main} not in ({"quieter"}, {"louder"}):
            raise NoCommand
        for clause in talk:
            if clause.act in ("mention", "tell_name", "whereabouts") and (
                clause is not main[0] or clause.act == "mention"
            ):
                self._note_aside(clause, meaning)
        return SmallTalk(checker).answer(main[0])

    def _note_aside(self, clause: Clause, meaning: Meaning) -> None:
        if clause.act not in ASIDES:
            raise Objection(self._situation.say("one_thing_at_a_time"))
        if clause.act == "tell_name":
            self._context.name = name_in(clause)
        if clause.act == "whereabouts":  # "I'm in the study, bring me the cup"
            meaning.requests = [_with_user_at(request, clause.values["place"]) for request in meaning.requests]
            SmallTalk(self._checker).whereabouts(clause)
        if clause.act == "need":
            self._context.thing = Thing(tag=clause.values["tag"])
        if clause.act == "mention":
            thing, *others = things_of(clause) or (Thing(),)
            if others or unknown_names(clause):
                raise NoCommand
            source = clause.values.get("from", (thing.source,))[0]
            said = [one for request in meaning.requests for one in things_of(request) if one.kind]
            if not thing.kind and said:  # "bring the cup, it's in the kitchen"
                last = Clause(act="fragment", values={"from": (source,)}, link="repair")
                meaning.requests = self._repairs.with_fragment(meaning.requests, last)
            elif thing.kind:
                self._context.thing = replace(thing, source=source)

    def _complete_fragment(self, meaning: Meaning) -> bool:
        """A sentence that begins with a fragment corrects or extends the last plan."""
        fragment, *rest = meaning.requests
        if self._scheduled:
            raise Objection(self._situation.say("change_schedule"))
        last = list(as_clauses(self._context.plan, self._skills))
        corrects = fragment.link == "repair" or (self._continuation and fragment.link not in IN_SEQUENCE)
        if last and corrects:
            changed = self._repairs.with_fragment(last, replace(fragment, link="repair"))
            start = next((index for index, old in enumerate(last) if old != changed[index]), len(last) - 1)
            whole = [replace(changed[start], flags=changed[start].flags | {Flag.CORRECTED}), *changed[start + 1 :]]
        elif last and (fragment.link in IN_SEQUENCE or not fragment.flags.isdisjoint((Flag.OTHER, Flag.ALSO))):
            whole = self._repairs.with_fragment(last, replace(fragment, link="then"))[-1:]
        elif fragment.values.keys() in ({"to"}, {"place"}, {"x", "y"}) and not unknown_names(fragment):
            go = self._skills.named(Trait.GOES_TO)
            whole = [fit(Clause(go), fragment, self._skills[go]) or fragment]
            is_contrast = bool(meaning.forbidden) and meaning.forbidden[0].skill in ("", go)
            meaning.unsure |= not ("to" in fragment.values or is_contrast or Flag.FIRST in fragment.flags)
        elif rest or unknown_names(fragment) or fragment.values.keys() == {"number"}:
            raise NoCommand
        else:
            return False
        meaning.requests = self._repairs.apply(whole + rest, after_negation=False)
        return True

    def _stop_if_meant(self, meaning: Meaning, words: str = "") -> Turn | None:
        forbids = self._forbids_running_plan(meaning)
        if meaning.cancels and self._take_schedule_back():
            words = self._situation.joined(self._situation.say("schedule_taken_back"), words)
        return self._checker.stop(words, cancels=meaning.cancels or forbids) if meaning.stops or forbids else None

    def _take_schedule_back(self) -> bool:
        stored = self._checker.knowledge.store.taught.schedules
        names = [name for name, schedule in stored.items() if schedule == self._scheduled]
        self._situation.effects += [MoveSchedule(name, None) for name in names]
        return bool(names)

    def _forbids_running_plan(self, meaning: Meaning) -> bool:
        """ "Don't go to the kitchen" is a stop, when that is where the robot is going."""
        doing = self._situation.world.doing if self._situation.world else ()
        planned = [mention for intent in doing for mention in mentions_in(intent, self._situation)]
        for clause in meaning.forbidden:
            said = evidence_in_clauses([clause]).said
            is_under_way = any(mention in planned for mention in said) if said else bool(doing)
            is_under_way |= bool(doing) and Flag.KEEP_OUT in clause.flags  # its path may lead there
            if clause.skill != STOP.name and (is_under_way or Flag.CHANGE_OF_STATE in clause.flags):
                return True
        return False

    def _learn_routine(self, lesson: Clause, body: tuple[Clause, ...]) -> Turn:
        situation = self._situation
        name = lesson.values.get("words") or lesson.values["name"]
        as_said = self._read(name)
        is_command = any(clause.skill or clause.act in ("yes", "no", "clear") for clause in as_said.clauses)
        if says_stop(as_said.lattice) or (is_command and not any(map(unknown_names, as_said.clauses))):
            raise Objection(situation.say("name_taken", name=name))
        meaning = self._discourse.interpret(body)
        requests = self._grouped(meaning) if meaning.requests else []
        is_unsure = meaning.unsure or situation.doubts
        if not requests or is_unsure or any(clause.act not in ASIDES for clause in meaning.talk):
            raise Objection(situation.say("routine_unclear"))
        situation.world = None  # a routine is checked against the world when it runs
        intents, _ = self._checker.plan(one_each(requests), replace(self._context))
        return SmallTalk(self._checker).remember_routine(name, validate(intents, situation))


def _with_user_at(request: Clause, place: tuple[Spot, ...]) -> Clause:
    user = (USER, (Spot(USER),), (Spot(word="here"),))
    return replace(request, values={name: place if value in user else value for name, value in request.values.items()})


def _passes_over_unknown(clauses: tuple[Clause, ...], meaning: Meaning) -> bool:
    """An unknown name may drop out only where it is forbidden or corrected: "don't go to the garage, go to…"."""
    if any(map(unknown_names, meaning.requests)):
        return False
    return any(
        unknown_names(clause)
        and not (clause.skill and Flag.NEGATED in clause.flags)
        and not any(later.link == "repair" or later.skill == STOP.name for later in clauses[index + 1 :])
        for index, clause in enumerate(clauses)
    )
