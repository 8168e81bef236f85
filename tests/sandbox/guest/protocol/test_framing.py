import os
import threading

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from grader.sandbox.guest.protocol import framing


def received(sent, count):
    reading, writing = os.pipe()

    def send():
        framing.write_all(writing, sent)
        os.close(writing)

    (sender := threading.Thread(target=send)).start()
    try:
        return [framing.receive(reading) for _ in range(count)]
    finally:
        sender.join()
        os.close(reading)


@given(st.lists(st.binary(), min_size=1))
@example([bytes(range(256)) * 5000, b"", b"after one that no pipe holds"])
def test_messages_arrive_whole_and_apart(messages):
    assert received(b"".join(map(framing.framed, messages)), len(messages)) == messages


@pytest.mark.parametrize("length", range(7))
def test_a_message_cut_short_is_no_message(length):
    with pytest.raises(EOFError):
        received(framing.framed(b"abc")[:length], 1)
