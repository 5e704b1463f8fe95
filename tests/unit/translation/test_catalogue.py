"""The catalogue against the code. scripts/translations brings it up to date."""

import ast
import functools
import re
import string

import pytest
from babel.messages.catalog import Catalog

import catalogue

WANTED = functools.cache(catalogue.messages_in_code)
MODULES = [path for package in ("bot", "calibration") for path in (catalogue.ROOT / package).rglob("*.py")]
SENTENCE = re.compile(r"\b(the|is|are|has|cannot|was|not|no) [a-z]+\b")
NOT_SHOWN_ALONE = ("the output", " (no Chinese font was found)")


def test_every_message_is_translated_with_its_placeholders():
    assert len(WANTED()) > 1000 and list(catalogue.faults(WANTED(), catalogue.load())) == []


def test_the_compiled_files_are_those_of_the_catalogue():
    compiled = catalogue.compiled(WANTED(), catalogue.load())
    assert [path.name for path, content in compiled.items() if path.read_bytes() != content] == []


@pytest.mark.parametrize(
    ("translation", "fault"),
    [
        ("", "no translation"),
        ("剩 {drop} 滴", "other placeholders"),
        ("剩几滴", "other placeholders"),
        ("剩 {drops:+} 滴", "other placeholders"),
        ("剩 {drops 滴", "other placeholders"),
    ],
)
def test_a_bad_translation_is_found(translation, fault):
    wanted, chinese = Catalog(), Catalog()
    wanted.add("tank {drops}")
    chinese.add("tank {drops}", translation)
    assert list(catalogue.faults(wanted, chinese)) == [f"{fault}: tank {{drops}}"]


@functools.cache
def nodes():
    return [(path.name, node) for path in MODULES for node in ast.walk(ast.parse(path.read_bytes()))]


def test_no_sentence_in_the_code_is_left_out_of_the_catalogue():
    known = " ".join(text for it in WANTED() for text in (it.id if it.pluralizable else [it.id]))
    docstrings = {node.value for _, node in nodes() if isinstance(node, ast.Expr)}
    calls = [node for _, node in nodes() if isinstance(node, ast.Call)]
    unseen = docstrings | {it.args[0] for it in calls if ast.unparse(it.func).endswith((".debug", ".compile"))}
    texts = [(name, node.value) for name, node in nodes() if isinstance(node, ast.Constant) and node not in unseen]
    prose = [(name, text) for name, text in texts if isinstance(text, str) and SENTENCE.search(text)]
    left_out = [it for it in prose if it[1].partition("\n")[0] not in known and it[1] not in NOT_SHOWN_ALONE]
    assert len(prose) > 500 and left_out == []


def test_each_message_is_given_the_values_that_it_names():
    wrong = []
    for name, call in nodes():
        is_translated = isinstance(call, ast.Call) and ast.unparse(call.func) in ("tr", "tr_plural")
        if is_translated and isinstance(call.args[0], ast.Constant):
            named = {field[1] for field in string.Formatter().parse(call.args[0].value)} - {None}
            given = {it.arg for it in call.keywords} | ({"count"} if len(call.args) > 1 else set())
            wrong += [(name, call.lineno)] * (named != given and None not in given)
    assert wrong == []
