from datetime import timedelta

import pytest
from django.utils import timezone

from annotate.actions.people.rate_limits import Rate
from annotate.actions.refusals import TooOften
from annotate.models import Attempt

TWICE = Rate("fictional", 2, 5)


def test_a_clock_set_back_locks_nobody_out_and_the_limit_still_holds(db):
    for ahead in (timedelta(days=1), timedelta(seconds=5)):
        TWICE.spend("owner")
        TWICE.spend("owner")
        with pytest.raises(TooOften):
            TWICE.spend("owner")
        Attempt.objects.update(at=timezone.now() + ahead)
    # Another server's clock, a little ahead, is no way round the limit.
    with pytest.raises(TooOften):
        TWICE.spend("owner")
