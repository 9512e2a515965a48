import html

from hypothesis import given, settings
from hypothesis import strategies as st

from companion.recap.edits import apply_edits, find_edits
from companion.recap.markdown import plain, to_html

MARKUP = st.lists(st.sampled_from([*"\\`*_[]()<>#&;|~!-+=.:1a \n", "&amp;", "    ", "1.", "---"]), min_size=1).map(
    "".join
)
DOCUMENTS = st.lists(st.sampled_from(["# A", "b", "c", "- d", "- e", "\nf"]), min_size=1).map(
    lambda rows: "\n".join(rows).strip() + "\n"
)


@settings(derandomize=True, max_examples=400, deadline=None)
@given(MARKUP.filter(str.strip))
def test_users_text_is_rendered_as_typed(text):
    assert html.unescape(to_html(plain(text))) == f"<p>{' '.join(text.split())}</p>\n"


@settings(derandomize=True, deadline=None)
@given(DOCUMENTS, DOCUMENTS)
def test_what_was_saved_is_what_is_shown(generated, edited):
    assert apply_edits(generated, find_edits(generated, edited)) == edited


@settings(derandomize=True, deadline=None)
@given(DOCUMENTS, DOCUMENTS, DOCUMENTS)
def test_no_regeneration_loses_a_row_that_the_world_wrote(generated, edited, newer):
    assert "Mine." in apply_edits(newer, find_edits(generated, f"{edited}Mine.\n{edited}"))


def test_a_new_row_beside_a_reworded_one_comes_through():
    edits = find_edits("# A\n\n- one\n- two\n", "# A\n\n- one\n- TWO\n")
    assert apply_edits("# A\n\n- one\n- two\n- three\n", edits) == "# A\n\n- one\n- TWO\n- three\n"
