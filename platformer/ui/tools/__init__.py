"""Tools for watching a run: recording, inspecting, breakpoints and keeping tests."""
