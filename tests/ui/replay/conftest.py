from tests.recording.conftest import yard  # noqa: F401 - a fixture
