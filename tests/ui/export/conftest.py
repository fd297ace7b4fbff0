from tests.recording.conftest import first_yard, yard  # noqa: F401 - a fixture
