"""The order of stops and sentences."""

from car1_llm.utterances import Inbox, Utterance


def inbox_with(*utterances, epoch=1):
    inbox = Inbox(lambda text: text == "stop")
    for utterance in utterances:
        inbox.put(utterance, epoch)
    return inbox


def epochs(inbox, epoch=1):
    """Each utterance's id in the order taken, and whether a stop has voided it."""
    taken = []
    while waiting := inbox.peek():
        inbox.take()
        taken.append((waiting.utterance.id, waiting.epoch < epoch))
        if waiting.utterance.text == "stop":
            inbox.made_stop(waiting, epoch, epoch + 1)
            epoch += 1
    return taken


def test_a_stop_overtakes_and_voids_what_waits_but_not_what_its_sender_said_next():
    inbox = inbox_with(
        Utterance("before", "turn left", sender="a"),
        Utterance("stop", "stop", sender="a"),
        Utterance("after", "turn right", sender="a"),
        Utterance("another's", "turn right", sender="b"),
    )
    assert epochs(inbox) == [("stop", False), ("before", True), ("after", False), ("another's", True)]


def test_speech_is_judged_by_when_it_began():
    inbox = inbox_with(Utterance("spoken", "turn left", epoch=1), Utterance("typed", "turn left"), epoch=2)
    assert epochs(inbox, epoch=2) == [("spoken", True), ("typed", False)]
