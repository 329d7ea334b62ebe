import os

import pytest

from car1_common.ros.network import confine_to_loopback

confine_to_loopback()
# Humble refuses an int in a float field; Jazzy does so only when asked.
os.environ["ROS_PYTHON_CHECK_FIELDS"] = "1"


@pytest.fixture(autouse=True, scope="session")
def _own_settings(tmp_path_factory):
    """Tests neither see the user's settings nor touch what the user has taught."""
    with pytest.MonkeyPatch.context() as patch:
        for name in [name for name in os.environ if name.startswith("CAR1_")]:
            patch.delenv(name)
        patch.setenv("CAR1_DATA_DIR", str(tmp_path_factory.mktemp("data")))
        patch.setenv("CAR1_ASR_MODEL", "base")  # spares a download of 1 GB
        yield
