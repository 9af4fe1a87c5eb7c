import time
from collections.abc import Iterator

import pytest


@pytest.fixture
def far_from_utc() -> Iterator[None]:
    """Makes local time nine hours ahead of UTC."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TZ", "JST-9")
        time.tzset()
        yield
    time.tzset()
