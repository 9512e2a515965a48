import threading

from companion.talk import Utterance


def test_a_card_read_across_a_pause_teaches_all_its_words(host):
    host.hear(Utterance(text="Okay, I.", start=1, end=2))
    host.hear(Utterance(text="Search the desk for anything out of place.", start=2.4, end=5))
    host.decisions.dismiss(host.table.cards_up()[0].id)
    whole = "Okay, I. Search the desk for anything out of place."
    assert host.campaign.ledger.cards.judged(0, 10) == [(whole, "Look Around", "dismissed")]


def test_a_card_does_not_wait_for_a_long_lesson(host, monkeypatch):
    began, may_end, ended = threading.Event(), threading.Event(), threading.Event()

    def teach(feedback):
        began.set()
        may_end.wait(30)
        ended.set()

    monkeypatch.setattr(host.table.detector, "teach", teach)
    host.table.lessons.changed()
    assert began.wait(30)
    host.hear(Utterance(text="I search the desk for anything out of place."))
    assert host.table.cards_up() and not ended.is_set()
    may_end.set()
