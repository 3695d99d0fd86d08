from datetime import UTC, date, datetime, timedelta

import pytest
from django.utils import timezone

from annotate.models import Review
from tests.support import scenes

# Already the next day in Tokyo, and not yet in Taipei.
MOMENT = datetime(2031, 3, 4, 15, 32, tzinfo=UTC)
UNKNOWN = "2031-03-04 23:32 (UTC+08:00)<"


@pytest.mark.parametrize(
    ("cookie", "shown"),
    [
        ("Asia/Tokyo|540", "2031-03-05 00:32<"),
        ("Asia/Taipei|480", "2031-03-04 23:32<"),
        ("Europe/London|60", "2031-03-04 15:32<"),
        ("Asia/Renamed|330", "2031-03-04 21:02<"),
        *((cookie, UNKNOWN) for cookie in ("", "Asia|", "Asia|99999", "x|" + "9" * 30)),
    ],
)
def test_a_time_is_the_readers_or_names_its_zone(owner, cookie, shown):
    project, client = scenes.project("causal", owner), scenes.browser(owner)
    project.lineage.versions.update(created_at=MOMENT)
    client.cookies["time_zone"] = cookie
    assert shown in client.get(scenes.url("models", project)).text
    assert UNKNOWN in scenes.browser(owner).get(scenes.url("models", project)).text


def test_the_stored_day_is_the_sites_whoever_answers(pairs, owner, monkeypatch):
    monkeypatch.setattr(timezone, "now", lambda: MOMENT)
    client = scenes.browser(owner)
    for zone, card in zip(("Asia/Tokyo", ""), scenes.hand(client, pairs)["cards"], strict=False):
        client.cookies["time_zone"] = zone
        assert scenes.send(client, pairs, card, label="causal").status_code == 200
    [day] = set(Review.objects.answered().values_list("day", flat=True))
    assert date(1970, 1, 1) + timedelta(days=day) == date(2031, 3, 4)
