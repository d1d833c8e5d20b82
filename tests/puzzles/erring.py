"""A reviewed game with mistakes in it."""

from tests.serving import eventually, ok

#: The first player gives a man away at event 2, and again at event 4.
MOVES = ("9-14", "23-19", "12-16", "19x12", "14-17", "21x14", "10x17", "22x13")


def with_mistakes(device):
    """Gives the table, at which the device's person has the first seat."""
    table = device.table("dames", [device.me()["name"], "Avi"], hints=True)
    for move in MOVES:
        table.act("play", move=move)
    review = ok(table.request("POST", "/review"))["id"]
    eventually(lambda: device.request("GET", f"/api/reviews/{review}").status_code == 200)
    return table
