import pytest

from companion.hearing.check import TableCheck
from companion.hearing.meter import Status
from companion.talk import Utterance

GOOD = Status(model="small", speech_level=0.7, delay_s=0.6)


@pytest.mark.parametrize(
    ("misheard", "status", "failures"),
    [
        ("Ysolde", GOOD, {}),
        ("a soldier", GOOD, {"names": "Not heard: Ysolde."}),
        ("Ysolde", GOOD.but(speech_level=0.2, delay_s=4), {"level": "faint", "delay": "whisper-base"}),
        ("Ysolde", GOOD.but(warning="It is clipping."), {"level": "clipping"}),
    ],
)
def test_each_failure_comes_with_its_fix(names, misheard, status, failures):
    check = TableCheck(names)
    findings = check.judge([Utterance(text=check.sentence.replace("Ysolde", misheard))], status)
    failed = {finding.what: finding.message for finding in findings if not finding.ok}
    assert failed.keys() == failures.keys()
    assert all(fix in failed[what] for what, fix in failures.items())


def test_hearing_nothing_is_a_failure():
    (finding,) = TableCheck([]).judge([], GOOD)
    assert (finding.ok, "No speech" in finding.message) == (False, True)
