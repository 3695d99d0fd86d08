from tests.api.conftest import api, script
from tests.support import scenes


def test_a_script_assigns_items_hands_them_over_and_removes_the_leaver(
    pairs, owner, colleague, post
):
    leaver, heir = scenes.member(pairs, colleague), scenes.member(pairs, owner)
    assign, last = api("assign", pairs.pk, leaver.pk), scenes.items(pairs)[-1]
    assert post(owner, assign, count=2).json() == {"assigned": 2}
    assert post(owner, assign, items=[last.pk]).json() == {"assigned": 1}
    hand_over = api("hand_over", pairs.pk, leaver.pk)
    assert post(owner, hand_over, heir=10**9).status_code == 400
    assert post(owner, hand_over, heir=heir.pk).json() == {"moved": 3, "staying": 0}
    assert heir.reviews.owed().filter(item=last).exists()

    client = script(owner)
    changed = client.put(
        api("member", pairs.pk, leaver.pk), {"role": "practitioner"}, "application/json"
    )
    assert changed.json()["role"] == "practitioner"
    assert client.delete(api("member", pairs.pk, heir.pk)).status_code == 400
    assert client.delete(api("member", pairs.pk, leaver.pk)).status_code == 204
    assert list(pairs.memberships.all()) == [heir]
