"""The marks that a phrasing can put on a clause, written `{+value}`. A grammar with any other fails to load."""

from enum import Enum


class Flag(str, Enum):
    # Mood: whether the words are a command at all.
    NEGATED = "not"
    SHORT_NEGATION = "aside"  # "instead of", "without": it covers its own clause only
    POLITE_MODAL = "modal"  # "could you": a question ending is then still a request
    SAYS_ABLE = "able"  # 能: a statement, unless it is asked
    IS_DUE = "due"  # 该…了: a final 了 is then no report
    QUESTION_ENDING = "asks"  # 吗
    TAG_QUESTION = "tag"  # 好吗
    COMPLETED = "done"  # 了 after the verb
    CHANGE_OF_STATE = "changed"  # a final 了, "any more"
    NOT_NOW = "future"
    MEANWHILE = "meanwhile"  # two things at once, which no robot here can do
    MAY_BE_PERSON = "he"  # 他, which recognisers also write for 它
    OBJECT_MARKED = "ba"  # 把: what follows is a thing
    ING_FORM = "ing"
    PAST_FORM = "past"
    TAKES_ING = "takes_ing"  # the phrase calls for that form: "would you mind going"
    TAKES_PAST = "takes_past"

    # Boundaries between clauses.
    STANDS_APART = "apart"  # a clause only after a pause or a joining word: "back up"
    ENDS_PHRASE = "closed"  # a pause must follow
    OPEN_ENDED = "open"  # free words, which may only come before the commands
    PAUSE_IN_LIST = "loose"  # a list with no "and", which may be a correction
    ONE_BY_ONE = "each"  # so it is surely a list

    # Order and correction.
    FIRST = "first"
    HAPPENS_LATER = "later"  # "before you X"
    HAPPENS_SOONER = "sooner"  # "after you X"
    HESITATES = "hesitates"  # an "uh" comes before it, so it may be a fresh start
    INSTEAD = "instead"
    RATHER = "rather"  # 还是: "or" in a question, "rather" after a correction
    ALSO = "also"
    AGAIN = "again"
    OPPOSITE = "opposite"  # "the other way", "with your back to"
    RETRACE = "retrace"  # "and back"

    # Conditions.
    UNMET = "unmet"  # the test is negated
    UNLESS = "unless"

    # Counts and endless motion.
    TWICE = "twice"
    MORE_TIMES = "more"  # the count is on top of the first time
    COUNT_SET_OFF = "set_off"  # by a pause, so it covers all that came before
    COUNT_LEADS = "leads"  # it stands before the steps, so it covers those that follow
    UNTIL_STOP = "until_stop"
    UNTIL_OBSTACLE = "until_obstacle"
    CONTINUOUS = "continuous"  # 一直: endless, if nothing else ends it
    BRIEFLY = "briefly"  # "for a moment"
    IN_EACH = "in_each"  # it is to be done in each room of the clause before

    # Speed and restrictions.
    SLOW = "slow"
    FAST = "fast"
    KEEP_OUT = "keep_out"  # it is forbidden on the way too, and not only as the goal: "without", "through"

    # Things.
    EVERY = "every"
    ALL = "all"  # 都, wherever it stands in the clause
    PLURAL = "plural"
    BOTH = "both"  # "every" before a plural; before a list it adds nothing
    EITHER = "either"  # one of the list will do
    NEAREST = "nearest"
    FARTHEST = "farthest"
    OTHER = "other"
    MINE = "mine"
    LIES_AT = "lies"  # "the cup on the table"
    AT_PLACE = "at_place"  # "put it on the desk", which unlike "onto" may also say where something is
    NEAR_PLACE = "near_place"  # "next to the desk", likewise
    DESCRIBED = "described"  # a place is told by its looks, which the map does not hold: "the white shelf"
    MAY_BE_STATE = "may_be_state"  # 药放在卧室: "is kept in", or "put it in"
    STACKED = "stacked"  # one thing is to go in or on another, which no robot here can do
    ON_PLACE = "on"  # a fragment's place may be where the thing is, or where it goes

    # Deliveries.
    FOR_USER = "for_user"
    MAY_DELIVER = "carry"  # "grab", 拿: a delivery if it is "for me"
    TO_ME = "to_me"
    WISH = "wish"  # "I want"

    # Errands.
    LOOKS = "looks"  # "go and see": afresh, and not from memory
    CHECKS = "checks"  # "see if": in one place, if one is named
    RELAYED = "relayed"  # the words are the user's, passed on to someone else
    REMINDER = "reminder"
    ON_ARRIVAL = "on_arrival"  # a bare 说, which is a command only after another
    ASKED_FOR = "asked_for"  # the thing is whatever the answer names

    # Times and rules.
    DELAY = "delay"  # "in ten seconds": at the start, it makes the sentence a schedule
    STANDING = "standing"  # the clause is a rule, or a rule's condition
    FROM_NOW_ON = "from_now"  # it needs a time or a rule's condition
    PERMITS = "permits"  # "you may": it lifts a rule about the place, if there is one
    AT_NIGHT = "at_night"

    # Stops and talk.
    CANCELS = "cancel"  # "never mind": the task is given up, and not only halted
    HOLD_ON = "hold"  # a stop, or a wait between two steps
    STAY_THERE = "stay"
    GO_AHEAD = "go_on"  # a yes, or else "resume"
    POLITE_NO = "polite"  # "no thanks" is no stop

    # Reasons to ask first.
    HINT = "hint"  # always
    TERSE = "terse"  # when it runs on from another command
    NO_VERB = "no_verb"  # when it runs on from a motion with no amount, and so may be part of that
    NO_UNIT = "no_unit"
    VAGUE = "vague"  # "a bit": the amount is asked for

    # Set by the dialogue.
    SETTLED = "settled"  # it was made from an intent, so it joins no errand
    LISTED = "listed"  # it came from the same list as the clause before
    AFTER_EACH = "after_each"  # it comes once, after a round of the rooms and whatever depended on each
    CORRECTED = "corrected"


def flag_named(value: str) -> Flag:
    try:
        return Flag(value)
    except ValueError:
        raise ValueError(f"there is no flag '{value}'. Flags: {', '.join(flag.value for flag in Flag)}") from None
