"""A reviewed game with mistakes in it, whatever the dice."""

from tests.serving import eventually, ok


def with_mistakes(device):
    """Gives a table of Generala. Its person's mistakes are events 1 and 5, and a guest's is 3.

    Each crosses out a rich box with two throws to come. One of these is always there to cross out.
    """
    seats, rules = [device.me()["name"], "Avi"], {"served_generala_wins": False}
    table = device.table("generala", seats, rules=rules, hints=True)
    for _ in range(3):
        offers = table.act("throw")["board"]["offers"]
        box = next(box for box in ("poker", "full", "straight") if offers.get(box) == 0)
        table.act("play", move=f"score {box}")
    review = ok(table.request("POST", "/review"))["id"]
    eventually(lambda: device.request("GET", f"/api/reviews/{review}").status_code == 200)
    return table
