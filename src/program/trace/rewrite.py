"""Instruments a script in place with calls to banrye_probes.py, and writes the map of map.rs.

Usage: rewrite.py SCRIPT MAP
"""

from __future__ import annotations

import ast
import json
import sys
from pathlib import Path

PROBES = ("hits", "hit", "held", "left", "right", "member", "scanned")
IMPORT = "from banrye_probes import " + ", ".join(f"{name} as _banrye_{name}" for name in PROBES)
FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
BLOCKS = ("body", "orelse", "finalbody")
# The runtime's functions that go through their first argument, and its methods that go through their object.
SCANNING_FUNCTIONS = {"max", "min", "sum", "sorted", "list", "tuple", "set", "dict", "Counter"}
SCANNING_FUNCTIONS |= {"copy", "deepcopy", "heapify", "insort", "insort_left", "join"}
SCANNING_METHODS = {"index", "count", "find", "rfind", "remove", "insert", "pop", "replace"}
SCANNING_METHODS |= {"sort", "reverse", "copy"}


def call(probe: str, number: int, *arguments: ast.expr) -> ast.expr:
    return ast.Call(
        ast.Name(f"_banrye_{probe}", ast.Load()), [ast.Constant(number), *arguments], []
    )


def held() -> ast.expr:
    return ast.parse("_banrye_held[0]", mode="eval").body


def is_preamble(statement: ast.stmt) -> bool:
    """A docstring or an import from the future, which must stay first."""
    if isinstance(statement, ast.ImportFrom):
        return statement.module == "__future__"
    return isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)


class Rewriter(ast.NodeTransformer):
    def __init__(self) -> None:
        self.branches: list[tuple[int, list[int]]] = []
        self.entry = 0
        self.sites = 0

    def branch(self) -> int:
        self.branches.append((self.entry, []))
        return len(self.branches) - 1

    def site(self) -> int:
        self.sites += 1
        return self.sites

    def block(self, statements: list[ast.stmt]) -> list[ast.stmt]:
        """Counts the block's start, and each place where it goes on after a compound statement."""
        result = []
        while statements and is_preamble(statements[0]):
            result.append(statements.pop(0))
        current = None
        for statement in statements or [ast.Pass()]:
            if current is None:
                current = self.branch()
                # Only a call goes deeper, and `hit` looks at the depth.
                count = "_banrye_hit({})" if current == self.entry else "_banrye_hits[{}] += 1"
                result += ast.parse(count.format(current)).body
            is_compound = hasattr(statement, "body") or hasattr(statement, "cases")
            if not isinstance(statement, ast.Pass):
                last = statement.lineno if is_compound else statement.end_lineno or 0
                self.branches[current][1].extend(range(statement.lineno, last + 1))
            result.append(self.visit(statement))
            if is_compound and not isinstance(statement, FUNCTIONS):
                current = None
        return result

    def generic_visit(self, node: ast.AST) -> ast.AST:
        if isinstance(node, FUNCTIONS) and any("jit" in ast.dump(d) for d in node.decorator_list):
            return node
        blocks = {
            name: getattr(node, name)
            for name in BLOCKS
            if isinstance(getattr(node, name, None), list)
        }
        for name in blocks:
            setattr(node, name, [])
        super().generic_visit(node)
        if isinstance(node, (ast.If, ast.While)):
            node.test = self.against_zero(node.test)
        outer = self.entry
        if isinstance(node, FUNCTIONS):
            self.entry = len(self.branches)
        for name, statements in blocks.items():
            # Not to enter an `if` is a branch too.
            if statements or isinstance(node, (ast.If, ast.Module)):
                setattr(node, name, self.block(statements))
        self.entry = outer
        return node

    def against_zero(self, test: ast.expr) -> ast.expr:
        """`if x % m:` is a comparison."""
        if isinstance(test, ast.UnaryOp) and isinstance(test.op, ast.Not):
            test.operand = self.against_zero(test.operand)
        if isinstance(test, ast.BoolOp):
            test.values = [self.against_zero(value) for value in test.values]
        if isinstance(test, ast.BinOp):
            return call("left", self.site(), test, ast.Constant(0))
        return test

    def counted(self, value: ast.expr) -> ast.expr:
        return ast.BoolOp(ast.And(), [call("hit", self.branch()), value])

    def scanned(self, value: ast.expr) -> ast.expr:
        """The runtime's own loops are branches too."""
        return value if isinstance(value, ast.Starred) else call("scanned", self.branch(), value)

    def visit_Call(self, node: ast.Call) -> ast.expr:
        self.generic_visit(node)
        name = getattr(node.func, "id", None) or getattr(node.func, "attr", None)
        pops_last = name == "pop" and not node.args
        if name in SCANNING_FUNCTIONS and node.args:
            node.args[0] = self.scanned(node.args[0])
        elif name in SCANNING_METHODS and isinstance(node.func, ast.Attribute) and not pops_last:
            node.func.value = self.scanned(node.func.value)
        return node

    def visit_Subscript(self, node: ast.Subscript) -> ast.expr:
        self.generic_visit(node)
        is_copy = isinstance(node.slice, ast.Slice) and isinstance(node.ctx, ast.Load)
        return self.scanned(node) if is_copy else node

    def visit_Compare(self, node: ast.Compare) -> ast.expr:
        self.generic_visit(node)
        first, *rest = node.comparators
        if isinstance(node.ops[0], (ast.Is, ast.IsNot)):
            return node
        if isinstance(node.ops[0], (ast.In, ast.NotIn)):
            node.left = call("member", self.site(), node.left, first)
        elif isinstance(node.left, ast.Constant) and not rest:
            node.comparators = [call("left", self.site(), first, node.left)]
            return node
        else:
            node.left = call("left", self.site(), node.left, first)
        node.comparators = [held(), *(call("right", self.site(), held(), side) for side in rest)]
        return node

    def visit_BoolOp(self, node: ast.BoolOp) -> ast.expr:
        self.generic_visit(node)
        node.values[1:] = map(self.counted, node.values[1:])
        return node

    def visit_IfExp(self, node: ast.IfExp) -> ast.expr:
        self.generic_visit(node)
        node.test = self.against_zero(node.test)
        node.body, node.orelse = self.counted(node.body), self.counted(node.orelse)
        return node

    def visit_Lambda(self, node: ast.Lambda) -> ast.expr:
        self.generic_visit(node)
        node.body = self.counted(node.body)
        return node

    def visit_comprehension(self, node: ast.comprehension) -> ast.comprehension:
        self.generic_visit(node)
        node.ifs.insert(0, call("hit", self.branch()))
        return node


def main() -> None:
    if not hasattr(ast, "unparse"):
        sys.exit("error: it takes Python 3.9 or later")
    # Each `elif` is a level deeper.
    sys.setrecursionlimit(20_000)
    script, map_file = map(Path, sys.argv[1:])
    module = ast.parse(script.read_bytes())
    rewriter = Rewriter()
    rewriter.visit(module)
    start = next(at for at, statement in enumerate(module.body) if not is_preamble(statement))
    module.body[start:start] = ast.parse(IMPORT).body
    script.write_text(ast.unparse(ast.fix_missing_locations(module)), encoding="utf-8")
    branches = [{"entry": entry, "lines": lines} for entry, lines in rewriter.branches]
    map_file.write_text(json.dumps({"branches": branches}))


if __name__ == "__main__":
    main()
