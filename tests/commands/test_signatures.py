"""Editors, notebooks and `help` read the API's signatures, though the types in them are imported late."""

import inspect

import pytest

from glofin_graph import Workspace

VERBS = [name for name, value in vars(Workspace).items() if inspect.isfunction(value) and not name.startswith("_")]


@pytest.mark.parametrize("verb", VERBS)
def test_every_verb_shows_its_signature(verb):
    assert inspect.signature(getattr(Workspace, verb)).return_annotation is not inspect.Signature.empty
