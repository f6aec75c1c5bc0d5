"""What holds for the tests themselves."""

import ast
from pathlib import Path

TESTS = Path(__file__).parent


def nodes():
    return [(path, node) for path in TESTS.rglob("*.py") for node in ast.walk(ast.parse(path.read_text("utf-8")))]


def is_check(node):
    """An `assert`, or a call of `pytest.raises`, Playwright's `expect` or a helper whose name has `assert_`."""
    called = ast.unparse(node.func) if isinstance(node, ast.Call) else ""
    return isinstance(node, ast.Assert) or called in ("pytest.raises", "expect") or "assert_" in called


def test_every_test_asserts_something():
    tests = [node for _, node in nodes() if isinstance(node, ast.FunctionDef) and node.name.startswith("test_")]
    assert tests
    assert [test.name for test in tests if not any(map(is_check, ast.walk(test)))] == []


def test_no_file_imports_from_a_test_file():
    assert [
        path for path, node in nodes() if isinstance(node, ast.ImportFrom) and ".test_" in (node.module or "")
    ] == []
