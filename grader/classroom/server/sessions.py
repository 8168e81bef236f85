"""Sessions in signed cookies. A cookie comes with every save, so its signature is checked once."""

import time
from functools import lru_cache
from typing import Any

from django.contrib.sessions.backends import signed_cookies
from django.core.signing import b62_decode


class SessionStore(signed_cookies.SessionStore):
    def load(self) -> dict[str, Any]:
        try:
            contents, signed_at = _verified(self.session_key)
        except ValueError:
            return super().load()
        is_fresh = time.time() - signed_at <= self.get_session_cookie_age()
        return dict(contents) if is_fresh else super().load()


@lru_cache(maxsize=8192)
def _verified(cookie: str | None) -> tuple[dict[str, Any], int]:
    """Raises, and so remembers nothing, for a cookie that is not ours."""
    if not cookie or not (contents := signed_cookies.SessionStore(cookie).load()):
        raise ValueError
    return contents, b62_decode(cookie.split(":")[-2])
