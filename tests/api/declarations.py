"""Reads the file-scope declarations of Teff's headers from a compiler's preprocessed output."""
import re
import subprocess
from dataclasses import dataclass
from typing import Iterator, Optional

Tokens = list[str]

TOKEN = re.compile(r'''"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|\w+|\.\.\.|\S''')
CLOSERS = {"(": ")", "[": "]", "{": "}"}
TAGS = ("struct", "union", "enum", "class", "namespace")
WITH_OPERAND = {"__attribute__", "_Alignas", "alignas", "__launch_bounds__"}
NOISE = {"__extension__", "static", "inline", "extern", "restrict", "__restrict__", "_Noreturn"}
TYPE_WORDS = {"void", "char", "short", "int", "long", "float", "double", "signed", "unsigned", "_Bool", "const"}
# It gives HIP's own headers the names that they expect of an older CUDA.
FOREIGN = "hip_on_nvidia.h"


@dataclass
class Declaration:
    kind: str  # function, type, tag, enumerator or variable
    name: str
    type: str  # without the names of parameters
    defined: bool = False  # it has a body
    fields: Optional[list[tuple[str, str]]] = None  # names and types


def is_private(name: str) -> bool:
    return name.lower().startswith(("teff_impl_", "impl"))


def preprocess(command: list[str], headers: list[str], *options: str) -> str:
    source = "".join(f"#include <{header}>\n" for header in headers)
    return subprocess.run([*command, *options, "-E", "-xc", "-"], input=source, text=True, check=True,
                          stdout=subprocess.PIPE).stdout


def own_tokens(text: str) -> Tokens:
    """The tokens that come from Teff's headers, without attributes and storage classes."""
    tokens, own = [], False
    for line in text.splitlines():
        if marker := re.match(r'#(?:line)? \d+ "(.*)"', line):
            own = "include/teff/" in marker[1] and not marker[1].endswith(FOREIGN)
        elif own and not line.lstrip().startswith("#"):
            tokens += TOKEN.findall(line)
    kept, at = [], 0
    while at < len(tokens):
        if tokens[at] in WITH_OPERAND:
            at = closer(tokens, at + 1)
        elif tokens[at] == "decltype":
            kept.append("decltype")
            at = closer(tokens, at + 1)
        elif tokens[at] not in NOISE:
            kept.append(tokens[at])
        at += 1
    return kept


def closer(tokens: Tokens, at: int) -> int:
    """The position of the bracket that closes the one at `at`."""
    opening, closing, depth = tokens[at], CLOSERS.get(tokens[at], ">"), 0
    while True:
        depth += (tokens[at] == opening) - (tokens[at] == closing)
        if depth == 0:
            return at
        at += 1


def outer(tokens: Tokens) -> Iterator[int]:
    """The positions that are inside no brackets. An opening bracket counts as outside."""
    at = 0
    while at < len(tokens):
        yield at
        at = (closer(tokens, at) if tokens[at] in CLOSERS else at) + 1


def find(tokens: Tokens, *wanted: str) -> int:
    return next((at for at in outer(tokens) if tokens[at] in wanted), len(tokens))


def split(tokens: Tokens, separator: str) -> list[Tokens]:
    cuts = [-1, *(at for at in outer(tokens) if tokens[at] == separator), len(tokens)]
    return [tokens[a + 1:b] for a, b in zip(cuts, cuts[1:]) if b > a + 1]


def spell(tokens: Tokens) -> str:
    return re.sub(r"(?<=[(\[*]) | (?=[)\[\],])|(?<=\)) (?=\()", "", " ".join(tokens)).replace("_Bool", "bool")


def declarator(tokens: Tokens) -> tuple[str, Tokens]:
    """Parts one declaration into its name, which a parameter may lack, and its type."""
    end = find(tokens, "(", "[", "=", ":")
    rest = tokens[end:find(tokens, "=")]
    if rest[:2] == ["(", "*"]:
        close = closer(rest, 0)
        name, inner = declarator(["int", *rest[1:close]])
        return name, [*tokens[:end], "(", *inner[1:], ")", *parameters(rest[close + 1:])]
    head = [token for token in tokens[:end] if token not in ("const", *TAGS)]
    if len(head) < 2 or not head[-1].isidentifier() or head[-1] in TYPE_WORDS:
        return "", tokens
    return head[-1], [*tokens[:end - 1], *parameters(rest)]


def parameters(tokens: Tokens) -> Tokens:
    if tokens[:1] != ["("]:
        return tokens
    listed = split(tokens[1:closer(tokens, 0)], ",")
    types = [declarator(parameter)[1][parameter[0] == "struct":] for parameter in listed]  # a tag is its type's name
    return ["(", *[token for type_ in types for token in (",", *type_)][1:], ")"]


def declarators(tokens: Tokens) -> list[tuple[str, str]]:
    """The names and types of `double x, *y`."""
    if tokens[0] == "__typeof__":
        end = closer(tokens, 1)
        tokens = [spell(tokens[2:end]).replace(" ", "\0"), *tokens[end + 1:]]
    first, *others = split(tokens, ",")
    end = find(first, "*", "(", "[", "=")
    base = first[:end] if first[end:end + 1] == ["*"] else first[:end - 1]
    found = [declarator(part) for part in (first, *(base + other for other in others))]
    return [(name, spell(type_).replace("\0", " ")) for name, type_ in found]


def members(body: Tokens) -> list[tuple[str, str]]:
    fields = []
    for member in split(body, ";"):
        start = find(member, "{")
        if start < len(member):
            end = closer(member, start)
            rest = member[end + 1:]
            fields += declarators(["aggregate", *rest]) if rest else members(member[start + 1:end])
        elif member[0] not in ("_Static_assert", "static_assert"):
            fields += declarators(member)
    return fields


def statement(tokens: Tokens, in_c: bool) -> Iterator[Declaration]:
    kind = "type" if tokens[0] in ("typedef", "using") else "variable"
    tokens = tokens[tokens[0] == "typedef":]
    while (angle := find(tokens, "<")) < find(tokens, "{", "(", "="):  # a template's arguments
        tokens = tokens[:angle] + tokens[closer(tokens, angle) + 1:]
    start, fields = find(tokens, "{", "(", "="), None
    if tokens[0] in TAGS and tokens[start:start + 1] in (["{"], []):
        if tokens[1] != "{":
            yield Declaration("tag", tokens[1], tokens[0])
        if start < len(tokens):
            end = closer(tokens, start)
            body, tokens = tokens[start + 1:end], [tokens[0], "_", *tokens[end + 1:]]
            if tokens[0] == "enum":
                yield from (Declaration("enumerator", item[0], "int") for item in split(body, ","))
            fields = members(body) if in_c and tokens[0] != "enum" else []
        if len(tokens) == 2:
            return
    elif kind == "variable" and tokens[start:start + 1] == ["("] and tokens[start + 1] != "*":
        signature = spell(declarator(tokens[:closer(tokens, start) + 1])[1]) if in_c else ""
        yield Declaration("function", tokens[start - 1], signature, defined=tokens[-1] == "}")
        return
    for name, type_ in declarators(tokens) if in_c else [(declarator(tokens)[0] or tokens[1], "")]:
        yield Declaration(kind, name, type_.removesuffix(" _"), defined=fields is not None, fields=fields)


def declarations(text: str, in_c: bool = True) -> Iterator[Declaration]:
    """In C++ only the kinds and the names are read."""
    tokens, at = own_tokens(text), 0
    while at < len(tokens):
        if tokens[at] in ('"C"', '"C++"', "{", "}", ";"):  # what is left of a linkage specification
            at += 1
        elif tokens[at:at + 2] == ["namespace", "{"]:  # its names are the file's
            at += 2
        elif tokens[at] == "template":
            at = closer(tokens, at + 1) + 1
        else:
            end = statement_end(tokens, at)
            if tokens[at] not in ("_Static_assert", "static_assert"):
                yield from statement(tokens[at:end], in_c)
            at = end


def statement_end(tokens: Tokens, at: int) -> int:
    is_function = has_value = False
    while tokens[at] != ";":
        has_value |= tokens[at] == "="
        is_function |= tokens[at] == "(" and not has_value
        if tokens[at] == "{" and is_function:
            return closer(tokens, at) + 1
        at = (closer(tokens, at) if tokens[at] in CLOSERS else at) + 1
    return at
