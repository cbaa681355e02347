import os
import warnings

import pytest


@pytest.fixture(scope="session")
def browser():
    """Shared by tests/browser and tests/hosting: a process can run only one Playwright."""
    from tests.browser import harness

    if not harness.find_chromium():
        complaint = "No Chromium found: install it, or name it in DOGFIGHT_CHROMIUM."
        if os.environ.get("CI"):
            pytest.fail(complaint)
        warnings.warn(f"BROWSER TESTS SKIPPED. {complaint}", stacklevel=1)
        pytest.skip(complaint)
    with harness.chromium() as launched:
        yield launched
