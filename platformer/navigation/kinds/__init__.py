"""The navigators that `navigation.kind` names, and what only the fliers among them need."""
