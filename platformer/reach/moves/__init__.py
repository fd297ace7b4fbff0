"""How one kind of body gets from spot to spot, with the doors and blocks held still."""
