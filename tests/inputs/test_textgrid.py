from pathlib import Path
from textwrap import indent

import parselmouth
import pytest
from hypothesis import given
from hypothesis import strategies as st
from inputs.making import RATE, put
from parselmouth.praat import call

from phonovar.errors import InputError
from phonovar.formats.labels import read_labels
from phonovar.formats.text import composed
from phonovar.formats.textgrid import Interval, format_textgrid, is_textgrid, read_tiers


def chosen(names, **options):
    """The number of the tier that is read."""
    tiers = {f"tier{n}": [Interval(0, 1, str(n))] for n in range(1, len(names) + 1)}
    text = format_textgrid(tiers, 1)
    for placeholder, name in zip(tiers, names, strict=True):
        text = text.replace(placeholder, name)
    [interval] = read_labels(put("x.TextGrid", text), 1, RATE, **options)
    return int(interval.label)


@pytest.mark.parametrize("name", ["phones", "X - phones", "X - phone", "MAU", "Phonetic", "Phone "])
def test_the_usual_phone_tiers_are_found(name):
    assert chosen(["words", name, "ORT-MAU"]) == 2


@pytest.mark.parametrize(
    ("names", "options"),
    [
        (["phones", "words"], {"kind": "word"}),
        (["phones", "mine"], {"tier": "mine"}),
        (["phones", "phones"], {"tier": 2}),
        (["phones", "phones"], {"tier": "2"}),
        (["Ann - phones", "Bo (2) - phones"], {"speaker": "Bo (2)"}),
        (["Ann", "Bo"], {"speaker": "Bo", "tier": "{speaker}"}),
        (["ann - phones", "Ann - phones"], {"speaker": "Ann"}),
    ],
)
def test_choosing_a_tier(names, options):
    assert chosen(names, **options) == 2


@pytest.mark.parametrize("tier", [None, "phones", "segments", 3])
def test_an_unknown_or_ambiguous_tier_lists_the_tiers(tier):
    with pytest.raises(InputError, match=r'x\.TextGrid.*1 "phones", 2 "phones"; set tier'):
        chosen(["phones", "phones"], tier=tier)


def test_point_tiers_are_passed_over():
    grid = call("Create TextGrid", 0, 1, "phones mine", "phones")
    call(grid, "Insert point", 1, 0.5, "H*")
    call(grid, "Set interval text", 2, 1, "a")
    grid.save("x.TextGrid")
    assert read_labels("x.TextGrid", 1, RATE) == [(0, 1, "a")]
    with pytest.raises(InputError, match=r'"phones" \(points'):
        read_labels("x.TextGrid", 1, RATE, tier="phones")


def test_another_praat_object_is_refused():
    call("Create PitchTier", "pitch", 0, 1).save_as_text_file("x.TextGrid")
    with pytest.raises(InputError, match="not a TextGrid"):
        read_labels("x.TextGrid", 1, RATE)


@given(st.lists(st.text('a "!<>=[1]\\\nʃəː˥é李', max_size=6), min_size=1, max_size=5))
def test_written_textgrids_read_back(labels):
    intervals = [Interval(i * 5e-05, (i + 1) * 5e-05, label) for i, label in enumerate(labels)]
    put("x.TextGrid", format_textgrid({labels[0]: intervals}, intervals[-1].end))
    [tier] = read_tiers("x.TextGrid")
    assert (tier.name, tier.intervals) == (labels[0], intervals)


WHOLE = format_textgrid({"phones": [Interval(0, 0.5, "a"), Interval(0.5, 1, "b")]}, 1)


@given(st.integers(0, len(WHOLE) - 3))
def test_a_textgrid_that_is_cut_short_is_refused(length):
    with pytest.raises(InputError, match=r"x\.TextGrid"):
        read_labels(put("x.TextGrid", WHOLE[:length]), 1, RATE)


@pytest.mark.parametrize("short", [False, True])
def test_the_phone_after_a_pause_of_no_length_is_kept(short):
    intervals = [Interval(0, 0.25, "a"), Interval(0.25, 0.5, "sp"), Interval(0.5, 1, 'b "1"!')]
    parselmouth.read(put("x.TextGrid", format_textgrid({"phones": intervals}, 1))).save(
        "x.TextGrid", "SHORT_TEXT" if short else "TEXT"
    )
    put("x.TextGrid", Path("x.TextGrid").read_text().replace("0.25", "0.5") + "! 3 in all")
    assert read_labels("x.TextGrid", 1, RATE) == [(0, 0.5, "a"), (0.5, 0.5, "sp"), intervals[2]]


def test_a_textgrid_saved_by_a_windows_editor():
    put("x.TextGrid", WHOLE.replace('"b"', '"œ"'), "cp1252")
    assert read_labels("x.TextGrid", 1, RATE)[1].label == "œ"


def test_a_time_that_is_no_number_is_refused():
    with pytest.raises(InputError, match='tier "phones" is not a number'):
        read_tiers(put("x.TextGrid", WHOLE.replace("xmax = 0.5", "xmax = -")))


@given(st.integers(0, len(WHOLE)), st.text('"-19e. \n<', max_size=3))
def test_a_damaged_textgrid_gives_intervals_or_an_input_error(place, junk):
    try:
        intervals = read_labels(put("x.TextGrid", WHOLE[:place] + junk + WHOLE[place:]), 1, RATE)
    except InputError as error:
        assert "x.TextGrid" in str(error)
    else:
        assert all(start <= end for start, end, _ in intervals)


def test_public_textgrids_read_as_praat_reads_them(shared):
    paths = sorted(shared.glob("formats/textgrid*/*"))
    assert len(paths) > 80
    for path in paths:
        assert is_textgrid(path.read_bytes()), path
        grid, tiers = parselmouth.read(str(path)), read_tiers(path)
        assert len(tiers) == call(grid, "Get number of tiers"), path
        for n, tier in enumerate(tiers, 1):
            assert tier.name == composed(call(grid, "Get tier name", n)), path
            expected = None
            if call(grid, "Is interval tier", n):
                expected = [
                    (
                        call(grid, "Get start time of interval", n, i),
                        call(grid, "Get end time of interval", n, i),
                        composed(call(grid, "Get label of interval", n, i)),
                    )
                    for i in range(1, call(grid, "Get number of intervals", n) + 1)
                ]
            # Praat fills a tier that has no intervals with an empty one.
            assert tier.intervals == expected or (tier.intervals, expected[0][2]) == ([], ""), path


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_an_indented_textgrid(encoding):
    text = "\n" + indent(WHOLE, " " * 8)
    assert read_labels(put("x.TextGrid", text, encoding), 1, RATE) == [(0, 0.5, "a"), (0.5, 1, "b")]


def test_a_stray_byte_does_not_turn_ipa_into_other_letters():
    data = WHOLE.replace('"a"', '"ʃə"').encode().replace(b'"b"', b'"\xe9"')
    with pytest.raises(InputError, match=r"x\.TextGrid.*stray byte"):
        read_labels(put("x.TextGrid", data), 1, RATE)


def test_intervals_past_the_stated_size_are_not_dropped():
    with pytest.raises(InputError, match="more tiers or intervals than its sizes say"):
        read_tiers(put("x.TextGrid", WHOLE.replace("intervals: size = 2", "intervals: size = 1")))


@pytest.mark.parametrize(("speaker", "noted"), [("Bob", 1), ("Ann", 0), ("ann", 0), ("", 0)])
def test_a_tier_that_names_another_speaker_is_noted(speaker, noted):
    notes = []
    assert chosen(["Ann - words", "Ann - phones"], speaker=speaker, notes=notes) == 2
    assert ['"Ann - phones"' in note for note in notes] == [True] * noted
