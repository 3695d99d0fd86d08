"""How often a person, or an address, may do what is costly or can be guessed at."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from annotate.actions.refusals import TooOften
from annotate.models import Attempt
from models_app.digests import exact_digest

LONGEST_PERIOD = timedelta(hours=1)
# Two servers' clocks may differ by this much. An attempt further ahead is from before a reset.
CLOCK_SKEW = timedelta(seconds=30)
_PASSWORDS = gettext_noop("Too many wrong passwords. Try again in %(minutes)d minutes.")
_REQUESTS = gettext_noop("The limit for this is %(most)d in %(minutes)d minutes. Try again later.")


@dataclass(frozen=True)
class Rate:
    name: str
    most: int
    minutes: int
    refusal: str = _REQUESTS

    def spend(self, *who: object) -> Attempt:
        now = timezone.now()
        since = now - timedelta(minutes=self.minutes)
        recent = Attempt.objects.filter(key=self._key(who), at__gt=since)
        # Counted first so that a flood writes nothing, and again for requests that came at once.
        if recent.count() < self.most or self._has_room_without_future(recent, now):
            attempt = Attempt.objects.create(key=self._key(who))
            if recent.count() <= self.most:
                return attempt
        raise TooOften(_(self.refusal) % {"most": self.most, "minutes": self.minutes})

    def _has_room_without_future(self, recent: QuerySet[Attempt], now: datetime) -> bool:
        """Once the clock is set back, earlier attempts would count until it had caught up."""
        if not (future := recent.filter(at__gt=now + CLOCK_SKEW)).exists():
            return False
        future.delete()
        return recent.count() < self.most

    def forgive(self, *who: object) -> None:
        Attempt.objects.filter(key=self._key(who)).delete()

    def _key(self, who: tuple[object, ...]) -> str:
        return exact_digest(ascii((self.name, who)))


PASSWORDS_FOR_A_NAME_AND_ADDRESS = Rate("name and address", 10, 5, _PASSWORDS)
PASSWORDS_FROM_AN_ADDRESS = Rate("address", 100, 5, _PASSWORDS)
PASSWORDS_FOR_A_NAME = Rate("name", 200, 60, _PASSWORDS)
PASSWORD_CHANGES = Rate("password change", 10, 5)
UPLOADS = Rate("upload", 300, 60)
API_REQUESTS = Rate("API request", 1200, 1)
PREDICTIONS = Rate("prediction", 120, 1)
EXPORTS = Rate("export", 120, 60)
