"""Rules: the effects that follow an event, compiled. The world carries them out."""
