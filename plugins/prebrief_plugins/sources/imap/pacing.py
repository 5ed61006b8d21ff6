"""Keeping a first sync within what a provider lets an account download."""

from dataclasses import dataclass

SECONDS_A_DAY = 86_400


@dataclass(frozen=True, slots=True)
class Allowance:
    """`burst` bytes at once, and from then on `daily` bytes a day.

    What has been spent is one number, `repaid_at`: the time when the whole burst is free again.
    """

    burst: float
    daily: float

    def spend(self, repaid_at: float, size: int, now: float) -> float:
        return max(repaid_at, now) + size * SECONDS_A_DAY / self.daily

    def delay(self, repaid_at: float, now: float) -> float:
        """The seconds until more may be downloaded."""
        return max(0.0, repaid_at - now - self.burst * SECONDS_A_DAY / self.daily)


# Gmail locks an account's IMAP out past 2,500 MB in a day. This leaves some for mail programs.
GMAIL_ALLOWANCE = Allowance(burst=600e6, daily=1500e6)
