from tests.serving import Device, ok, refused


def code_of(device):
    return ok(device.request("POST", "/api/me/link?same_device=true"))


def claim(plain, code, **more):
    return Device(plain).request("POST", "/api/me/claim", json=code | more)


def test_a_browser_is_one_device_at_both_addresses_and_the_code_works_once(plain):
    anna = plain.person("Anna")
    code = code_of(anna)
    assert anna.token not in code["code"]
    for _ in range(2):
        assert ok(claim(plain, code, id="resent"))["token"] == anna.token
    assert len(anna.me()["devices"]) == 1
    assert refused(claim(plain, code)) == (403, "people.bad_link")
    assert refused(claim(plain, {"code": "not.ours"})) == (403, "people.bad_link")


def test_the_code_dies_with_its_device(plain):
    lost = plain.person("Anna")
    new, code = lost.another_device(), code_of(lost)
    assert new.request("DELETE", f"/api/me/devices/{new.me()['devices'][0]['id']}").is_success
    assert refused(claim(plain, code)) == (403, "people.bad_link")


def test_someone_who_was_two_people_at_two_addresses_can_be_one(plain):
    by_number, by_name = plain.person("Anna"), plain.person("Anna")
    table = by_name.table("dames")
    ok(by_name.request("POST", "/api/me/claim", json=code_of(by_number) | {"merge": True}))
    me = by_number.me()
    assert ([each["id"] for each in me["tables"]], len(me["devices"])) == ([table.id], 1)
