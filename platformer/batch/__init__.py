"""Many runs with no display, which `trial`, `playtest` and `test` share."""
