from tests.serving import ok, refused


class Scorer:
    def __init__(self, server, names=("Anna", "Pere")):
        made = ok(server.http.post("/api/planillas", json={"names": names}))
        self.server, self.token, self.path = server, made["token"], f"/api/planillas/{made['id']}"

    def request(self, method, path="", token=None, **options):
        headers = {"Authorization": f"Bearer {token or self.token}"}
        return self.server.http.request(method, self.path + path, headers=headers, **options)

    def write(self, seq, seat, box, points, token=None, **more):
        edit = {"action": "write", "seq": seq, "seat": seat, "box": box, "points": points}
        return self.request("POST", "/actions", token, json=edit | more)


def test_only_its_scorer_writes_or_deletes(any_plain):
    scorer, stranger = Scorer(any_plain), Scorer(any_plain).token
    assert scorer.write(0, 0, "full", 30, token=stranger).status_code == 403
    assert scorer.request("DELETE", token=stranger).status_code == 403
    assert ok(scorer.write(0, 0, "full", 30))["totals"] == [30, 0]
    assert scorer.request("DELETE").status_code == 204
    assert refused(scorer.request("GET")) == (404, "planilla.refused.not_found")


def test_a_resend_is_written_once_and_a_stale_entry_is_refused(any_plain):
    scorer = Scorer(any_plain)
    first, again = (ok(scorer.write(0, 0, "full", 30, id="a-lost-answer")) for _ in "12")
    assert first == again
    # The page sends a waiting entry again with whatever seq it has by then.
    assert ok(scorer.write(1, 0, "full", 30, id="a-lost-answer")) == first
    assert refused(scorer.write(0, 1, "ones", 2)) == (409, "planilla.refused.stale")
    assert refused(scorer.write(1, 1, "ones", 6)) == (422, "planilla.refused.impossible")


def test_thirty_players_and_their_undo_survive_a_kill(start_server):
    server = start_server()
    scorer = Scorer(server, [f"Cosí {number}" for number in range(30)])
    for seat in range(30):
        ok(scorer.write(seat, seat, "sixes", 18))
    server.restart()
    undone = ok(scorer.request("POST", "/actions", json={"action": "undo", "seq": 30}))
    assert (undone["totals"], undone["turn"]) == ([18] * 29 + [0], 29)
