"""The rules of docs/architecture.md that import-linter cannot hold."""

import ast
from pathlib import Path

from tenwater_bot import play, vision

NODES = [
    (path.name, node)
    for path in Path(play.__file__).parent.rglob("*.py")
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
]


def test_no_object_writes_the_attributes_of_another():
    writes = [node for _, node in NODES if isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store)]
    assert {ast.unparse(node.value) for node in writes} == {"self"}


def test_only_the_guard_clicks():
    calls = [(name, ast.unparse(node.func)) for name, node in NODES if isinstance(node, ast.Call)]
    assert [name for name, called in calls if called.endswith(".click") and called != "kernel.click"] == ["guard.py"]


def test_no_folder_has_more_than_15_files():
    folders = [path.parent for package in (play, vision) for path in Path(package.__file__).parent.rglob("*.py")]
    assert max(map(folders.count, folders)) <= 15
