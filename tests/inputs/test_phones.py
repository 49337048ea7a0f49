import pytest
from hypothesis import given
from hypothesis import strategies as st
from inputs.making import RATE, put

from phonovar.corpus.phones import CLASSES, PhoneSet, is_pause, is_unclear
from phonovar.formats.labels import read_labels
from phonovar.formats.textgrid import Interval

SETS = ["arpabet", "timit", "ipa", "sampa"]


def kinds(name, labels, additions=None):
    return " ".join(PhoneSet(name, additions).classify(label)[0] for label in labels.split(" "))


@pytest.mark.parametrize("name", SETS)
def test_non_speech_is_the_same_in_every_set_and_case(name):
    labels = "sil sp pau h# <p:> silB silE < > silent SIL_S [noise] {SL} "
    assert set(kinds(name, labels + labels.upper()).split()) == {"pause"}


@pytest.mark.parametrize("name", SETS)
def test_speech_of_unknown_phones_is_no_pause(name):
    assert set(kinds(name, "spn SPN <unk> <UNK> spn_S [unintelligible]").split()) == {"unclear"}


def test_pauses_and_unclear_speech_among_words():
    labels = ["silent", "<eps>", "[laughter]", "<unk>", "sounding", "noise", "[a]", "silence"]
    assert list(filter(is_pause, labels)) == labels[:3]
    assert list(filter(is_unclear, labels)) == ["<unk>"]


@pytest.mark.parametrize(
    ("name", "labels", "expected"),
    [
        ("arpabet", "L S NG CH AH0 ah1 ae+1 AA1_B", "AP FR NA PL VO VO VO VO"),
        ("arpabet", "EL EM EN DX Q", "AP NA NA skip skip"),
        ("arpabet", "ʃ hello 12", "unknown unknown unknown"),
        ("timit", "el hv eng tcl ax-h dx q epi", "AP FR NA PL VO skip skip pause"),
        ("ipa", "ɹ ç ŋ t͡ʃ ˈaː ɑ̃ ai˥˩", "AP FR NA PL VO VO VO"),
        ("ipa", "l̩ n̩ ɾ ʔ AH0 water", "AP NA skip skip unknown unknown"),
        ("sampa", r'r\ S N tS "a: @ { 6', "AP FR NA PL VO VO VO VO"),
        ("sampa", "l= n= t_h 4 ? H", "AP NA PL skip skip AP"),
    ],
)
def test_classes(name, labels, expected):
    assert kinds(name, labels) == expected


@pytest.mark.parametrize(
    ("name", "label", "phone"),
    [("arpabet", "ah1", "AH"), ("ipa", "ˈaː", "a"), ("sampa", '"a:', "a")],
)
def test_stress_and_length_are_ignored(name, label, phone):
    assert PhoneSet(name).classify(label) == ("VO", phone)


def test_mauss_closures_and_releases_are_their_stop():
    found = [PhoneSet("sampa").classify(label) for label in ("t_cl", "t_rl", "ttS_cl")]
    assert found == [("PL", "t"), ("PL", "t"), ("PL", "ttS")]


def test_the_config_adds_and_overrides():
    additions = {"DX": "PL", "ER": "AP", "oe": "VO", "sil": "FR"}
    assert kinds("arpabet", "dx ER1 OE2 sil", additions) == "PL AP VO FR"


def test_an_override_of_a_marked_phone_leaves_the_plain_one_alone():
    assert kinds("arpabet", "AH0 ah0 AH1 AH", {"AH0": "skip"}) == "skip skip VO VO"
    assert kinds("ipa", "n̩ n", {"n̩": "VO"}) == "VO NA"


@pytest.mark.parametrize(
    ("name", "labels", "expected"),
    [
        ("timit", "tcl t dcl jh", [(0, 2, "t"), (2, 4, "jh")]),
        ("timit", "kcl t", [(0, 1, "kcl"), (1, 2, "t")]),
        ("sampa", "t H a H", [(0, 2, "t"), (2, 3, "a"), (3, 4, "H")]),
        ("sampa", "t_cl t_rl ttS_cl ttS_rl", [(0, 2, "t_rl"), (2, 4, "ttS_rl")]),
        ("sampa", "k_cl t_cl t a", [(0, 1, "k_cl"), (1, 3, "t"), (3, 4, "a")]),
        ("ipa", "k ʰ h", [(0, 2, "k"), (2, 3, "h")]),
        ("arpabet", "T HH", [(0, 1, "T"), (1, 2, "HH")]),
    ],
)
def test_closures_and_aspiration_join_their_stop(name, labels, expected):
    intervals = [Interval(i, i + 1, label) for i, label in enumerate(labels.split())]
    assert PhoneSet(name).merge(intervals) == expected


@given(st.sampled_from(SETS), st.text(max_size=5))
def test_any_label_has_a_kind(name, label):
    assert PhoneSet(name).classify(label)[0] in {*CLASSES, "pause", "unclear", "skip", "unknown"}


def test_every_public_ipa_phone_classifies_even_alone_in_a_file(shared):
    phones = (shared / "formats/phonesets/mfa_all_phones.txt").read_text("utf-8").split()
    assert len(phones) == 850
    ipa = PhoneSet("ipa")
    for phone in phones:
        [interval] = read_labels(put("x.lab", f"0.0\t0.5\t{phone}\n"), 1, RATE)
        assert ipa.classify(interval.label)[0] in (["skip"] if phone[0] in "ɾɽʔ" else CLASSES)


def test_ipa_typed_as_praats_trigraphs():
    ipa = PhoneSet("ipa")
    found = [ipa.classify(label) for label in (r"\sw", r"\ng", r"\as\:f", r"t\sh")]
    assert found == [("VO", "ə"), ("NA", "ŋ"), ("VO", "ɑ"), ("PL", "tʃ")]
    assert ipa.merge([Interval(0, 1, "t"), Interval(1, 2, r"\^h")]) == [(0, 2, "t")]
