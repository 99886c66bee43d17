"""How much anyone may ask for."""

from http import HTTPStatus
from math import ceil
from time import monotonic

from canfield._web.refusal import RefusalError

_MAX_KEYS = 50_000


class Allowance:
    """For each key, an amount that can be spent at once and that grows back steadily."""

    def __init__(self, what: str, *, burst: float, per_second: float) -> None:
        self._what = what
        self._burst = burst
        self._per_second = per_second
        self._balances: dict[object, tuple[float, float]] = {}  # the least recently used first

    def check(self, key: object) -> None:
        if (lack := 1 - self._balance(key)) > 0:
            wait = ceil(lack / self._per_second)
            message = f"too many {self._what}; try again in {wait} second{'s' * (wait > 1)}"
            raise RefusalError(HTTPStatus.TOO_MANY_REQUESTS, message, retry_after=wait)

    def charge(self, key: object, amount: float) -> None:
        balance = self._balance(key) - amount
        self._balances.pop(key, None)
        self._balances[key] = balance, monotonic()
        if len(self._balances) > _MAX_KEYS:
            del self._balances[next(iter(self._balances))]

    def spend(self, key: object) -> None:
        self.check(key)
        self.charge(key, 1)

    def _balance(self, key: object) -> float:
        if key not in self._balances:
            return self._burst
        balance, when = self._balances[key]
        return min(balance + (monotonic() - when) * self._per_second, self._burst)


class RateLimits:
    """Each is for an address unless its name says otherwise, with room for a whole classroom."""

    def __init__(self) -> None:
        self.session_requests = Allowance("requests", burst=400, per_second=20)
        self.requests = Allowance("requests", burst=4000, per_second=500)
        self.deals = Allowance("new games", burst=300, per_second=1)
        self.solver_seconds = Allowance("questions for the solver", burst=120, per_second=0.75)
        self.sign_ups = Allowance("new accounts", burst=60, per_second=1 / 60)
        self.failures = Allowance("failed sign-ins", burst=30, per_second=1 / 20)
        self.failures_of_a_name = Allowance("failed sign-ins", burst=50, per_second=1 / 10)
        # The tightest needs both, so that a stranger elsewhere can't lock a player out.
        self.failures_of_a_name_here = Allowance("failed sign-ins", burst=5, per_second=1 / 60)
