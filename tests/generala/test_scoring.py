import pytest

from sobretaula.generala import Rules, scoring
from sobretaula.generala.rules import BOXES, NUMBERS
from tests.generala.positions import VARIANTS, faces
from tests.generala.reference import ROLLS


def worth(box, dice, served=False, **options):
    return scoring.points(box, faces(dice), served, Rules(**options))


def test_a_number_box_takes_the_sum_of_its_face_served_or_not():
    for served in (False, True):
        assert [worth(box, "11146", served) for box in NUMBERS] == [3, 0, 0, 4, 0, 6]


@pytest.mark.parametrize("dice", ["12345", "65432", "61534"])
def test_a_straight_is_20_or_25_served(dice):
    assert (worth("straight", dice), worth("straight", dice, True)) == (20, 25)


@pytest.mark.parametrize("dice", ["12456", "12346", "12356", "23455"])
def test_no_other_run_is_a_straight(dice):
    assert worth("straight", dice, True) == 0


def test_a_full_is_30_or_35_served():
    assert (worth("full", "25252"), worth("full", "52522", True)) == (30, 35)


@pytest.mark.parametrize("dice", ["14444", "33333", "22334"])
def test_a_full_needs_three_alike_and_two_of_another_face(dice):
    assert worth("full", dice) == 0


def test_a_poker_is_40_or_45_served():
    assert (worth("poker", "14444"), worth("poker", "44144", True)) == (40, 45)


def test_five_alike_are_no_poker():
    assert worth("poker", "33333") == 0


def test_a_generala_is_50_and_a_double_100():
    assert (worth("generala", "33333"), worth("double", "33333")) == (50, 100)


def test_option_generala_points_makes_them_60_and_120():
    assert worth("generala", "33333", generala_points=60) == 60
    assert worth("double", "33333", generala_points=60) == 120


def test_option_ace_straight_off_leaves_only_two_straights():
    found = [worth("straight", dice, ace_straight=False) for dice in ("12345", "23456", "34561")]
    assert found == [20, 20, 0]


def test_option_five_alike_as_poker_never_makes_a_full():
    assert worth("poker", "33333", five_alike_as_poker=True) == 40
    assert worth("full", "33333", five_alike_as_poker=True) == 0


@pytest.mark.parametrize("rules", VARIANTS)
def test_the_possible_points_are_just_those_that_dice_can_make(rules):
    for box in BOXES:
        made = {scoring.points(box, roll, s, rules) for roll in ROLLS for s in (False, True)}
        assert scoring.possible_points(box, rules) == tuple(sorted(made))


@pytest.mark.parametrize("options", [{"generala_points": 55}, {"double": 1}, {"in_order": "yes"}])
def test_an_unknown_value_of_an_option_is_refused(options):
    with pytest.raises(ValueError, match=next(iter(options))):
        Rules(**options)
