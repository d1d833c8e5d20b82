from dataclasses import replace

import pytest

from sobretaula.core.errors import SetupError
from sobretaula.parlour.clubs import teams
from sobretaula.parlour.clubs.club import Club, Member

CLUB = Club(name="Casal", invite="", members=tuple(Member(id=m, person=m) for m in "abcd"))


def listed(club):
    return [(team.name, "".join(team.members)) for team in teams.current(club)]


def test_the_same_members_are_one_team_which_keeps_its_latest_name():
    club = teams.with_teams(CLUB, [("Sisos", "ab"), (None, "cd"), ("Cincs", "ba"), (None, "ab")])
    assert listed(club) == [("Cincs", "ba"), (None, "cd")]
    assert listed(teams.without_team(club, "ab")) == [(None, "cd")]


@pytest.mark.parametrize("members", ["a", "aa", "az"])
def test_a_team_is_two_or_more_different_members(members):
    with pytest.raises(SetupError):
        teams.with_teams(CLUB, [("Sisos", members)])


def test_a_team_follows_a_merge_and_goes_when_a_member_does():
    club = teams.with_teams(CLUB, [("Sisos", "ab"), ("Cincs", "bc")])
    gone = replace(club.member("b"), removed=True)
    assert listed(club.with_member(gone)) == []
    assert listed(club.with_member(replace(gone, merged_into="c"))) == [("Sisos", "ac")]
