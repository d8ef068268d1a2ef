from hypothesis import given
from hypothesis import strategies as st

from bot.core.text import code, escape, plain

words = st.text(st.characters(categories=["L", "N", "P", "S"]) | st.sampled_from("*_`\\@# -"), max_size=30)


@given(words)
def test_escaped_words_come_back_as_they_were(text):
    assert plain(f"**{escape(text)}**") == text


@given(words)
def test_words_cannot_leave_a_code_span_or_ping(text):
    span = code(f"{text}@everyone")
    assert span.count("`") == 2
    assert "@everyone" not in span
