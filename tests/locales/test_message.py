from sobretaula.locales import Message, Seat


def test_a_name_is_never_read_as_a_template():
    message = Message("core.not_your_turn", player=Seat(0))
    assert message.translate("en", [r"{player}\1"]) == r"It is {player}\1’s turn."


def test_plurals_follow_the_count():
    assert str(Message("core.dice_count", count=1, given=2)) == "One die is due, not 2."
    assert str(Message("core.dice_count", count=5, given=2)) == "5 dice are due, not 2."


def test_lists_and_decimals_are_written_in_the_language():
    message = Message("core.player", number=(1, 2.5, 3.0))
    assert message.translate("ca") == "Jugador 1, 2,5 i 3"
    assert message.translate("en") == "Player 1, 2.5 and 3"
