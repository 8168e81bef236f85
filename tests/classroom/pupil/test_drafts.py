from hypothesis import given
from hypothesis import strategies as st

from grader.classroom.models import Draft, KeptDraft
from grader.classroom.pupil import drafts

EX = "nearest-neighbour"


def kept():
    return list(KeptDraft.objects.order_by("id").values_list("source", flat=True))


def test_typing_on_keeps_no_copies(pupil):
    for revision, text in enumerate(["a", "ab", "abc"]):
        drafts.save(pupil, EX, text, revision)
    assert (Draft.objects.get().source, kept()) == ("abc", [])


def test_a_stale_tab_cannot_wipe_out_newer_work(pupil):
    drafts.save(pupil, EX, "on the phone", 0)
    drafts.save(pupil, EX, "in the old tab", 0)
    assert (Draft.objects.get().source, kept()) == ("in the old tab", ["on the phone"])


def test_text_found_in_a_browser_days_later_is_only_put_aside(pupil):
    for revision in range(3):
        drafts.save(pupil, EX, f"newer {revision}", revision)
    assert drafts.save(pupil, EX, "old", 0, late=True).source == "newer 2"
    assert kept() == ["old"]


@given(st.lists(st.sampled_from(["phone", "PC"]), min_size=1, max_size=12))
def test_the_last_text_of_each_device_can_be_found(pupil, devices):
    Draft.objects.all().delete()
    KeptDraft.objects.all().delete()
    revisions, last = {}, {}
    for n, device in enumerate(devices):
        draft = drafts.save(pupil, EX, str(n), revisions.get(device, 0))
        revisions[device], last[device] = draft.revision, str(n)
    assert set(last.values()) <= {Draft.objects.get().source, *kept()}


def test_only_the_newest_drafts_are_kept(pupil):
    for n in range(drafts.MAX_KEPT + 2):
        drafts.keep(pupil, EX, str(n))
    assert kept() == [str(n) for n in range(2, drafts.MAX_KEPT + 2)]
