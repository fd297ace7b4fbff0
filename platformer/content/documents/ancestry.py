"""`extends`, which means the same for archetypes, skins and themes."""

from collections.abc import Callable, Iterable, Iterator
from typing import Final, Generic, TypeVar

from platformer.content import limits
from platformer.content.documents.scalars import to_word
from platformer.content.documents.tree import (
    Node,
    Scalar,
    Table,
    is_blank,
    items_of,
    setting_name,
)
from platformer.content.errors import BadInput, Problem, refusal

_Key = TypeVar("_Key")  # what tells one document from another, such as its path

_TOO_LONG: Final = f"the chain of extends is too long: the limit is {limits.EXTENDS} links"


class Ancestry(Generic[_Key]):
    """Follows `extends` from document to document, and reads each of them once."""

    def __init__(
        self,
        read: Callable[[_Key], Node],
        parent: Callable[[Scalar, _Key], _Key],
        label: Callable[[_Key], str],
        own_mistakes: Callable[[Table], Iterable[Problem]] = lambda _: (),
    ) -> None:
        """`parent` gives the document that a name means in the `extends` of another.

        If a document's parents are wrong, its `own_mistakes` are reported together with theirs.
        """
        self._read, self._parent, self._label = read, parent, label
        self._own_mistakes = own_mistakes
        self._known: dict[_Key, dict[_Key, Node] | BadInput] = {}

    def layers(self, key: _Key, heirs: tuple[_Key, ...] = ()) -> dict[_Key, Node]:
        """The keys that each ancestor sets, the weakest first, and last the document's own."""
        if key not in self._known:
            try:
                self._known[key] = self._follow(key, (*heirs, key))
            except BadInput as error:
                self._known[key] = error
        known = self._known[key]
        if isinstance(known, BadInput):
            raise BadInput(*known.problems)
        return known

    def _follow(self, key: _Key, chain: tuple[_Key, ...]) -> dict[_Key, Node]:
        tree = self._read(key)
        if not isinstance(tree, Table):
            return {key: tree}
        own = tree.without("extends")
        layers: dict[_Key, Node] = {}  # an ancestor of two parents counts where it first comes
        try:
            for name in _parents_named(tree):
                parent = self._parent(name, key)
                if parent in chain:
                    ring = " -> ".join(map(self._label, (*chain[chain.index(parent) :], parent)))
                    cause = f"extends makes a cycle: {ring}. Remove one link"
                    raise BadInput(name.place.problem(cause))
                if len(chain) < limits.EXTENDS:
                    layers |= self.layers(parent, chain)
                if max(len(chain), len(layers)) >= limits.EXTENDS:
                    raise BadInput(name.place.problem(_TOO_LONG))
        except BadInput as error:
            raise refusal([*error.problems, *self._own_mistakes(own)]) from None
        return layers | {key: own}


def _parents_named(tree: Table) -> Iterator[Scalar]:
    found = [entry for entry in tree.entries if setting_name(entry[0].text) == "extends"]
    if len(found) > 1:
        raise BadInput(found[1][0].place.problem("extends is repeated. Keep only one"))
    for _, value in found:
        for node in items_of(value):
            if not isinstance(node, Scalar) or is_blank(node) or not to_word(node.text):
                raise BadInput(node.place.problem("extends must be a name, or a list of names"))
            yield node
