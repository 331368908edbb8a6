"""LLVM's textual IR, as far as the device compiler reads and edits it. Pointers are opaque, as from LLVM 15 on."""
from __future__ import annotations

import re
from dataclasses import dataclass, field
from typing import Callable, Iterable, Iterator, Optional

NAME = r'(?:"[^"]*"|[-\w.$]+)'
# Strings are matched too, so that nothing in one is taken for a name.
GLOBAL = re.compile(rf'@({NAME})|"[^"]*"')
LOCAL = re.compile(rf'%({NAME})|"[^"]*"')
LINKAGE = re.compile(r"\b(?:private|internal|available_externally|linkonce(?:_odr)?|weak(?:_odr)?|common|extern_weak|"
                     r"external|dso_local|hidden|protected|(?:local_)?unnamed_addr) ")
CLOSING = {"(": ")", "[": "]", "{": "}", "<": ">"}
BRACKET = re.compile(r'"[^"]*"|[][(){}<>,]')


def end_of_group(text: str, start: int) -> int:
    """The place after the bracket that closes the one at `start`."""
    depth = 0
    for match in BRACKET.finditer(text, start):
        depth += (match[0] in CLOSING) - (match[0] in ")]}>")
        if depth == 0:
            return match.end()
    raise ValueError(f"unbalanced IR: {text}")


def split(text: str) -> list[str]:
    """Splits at the commas that are outside brackets."""
    parts, depth, start = [], 0, 0
    for match in BRACKET.finditer(text):
        depth += (match[0] in CLOSING) - (match[0] in ")]}>")
        if match[0] == "," and depth == 0:
            parts.append(text[start:match.start()].strip())
            start = match.end()
    return parts + [text[start:].strip()] if text.strip() else []


def first_type(text: str) -> str:
    if text[0] in CLOSING:
        return text[:end_of_group(text, 0)]
    return re.split(r"[ ,]", text, maxsplit=1)[0]


def last_type(text: str) -> str:
    text = text.rstrip()
    if text[-1] in "]}>":
        return text[min(text.index(opening) for opening in "[{<" if opening in text):]
    return text.rsplit(" ", 1)[-1]


def names_in(text: str) -> Iterator[str]:
    return (match[1] for match in GLOBAL.finditer(text) if match[1])


def substitute(text: str, replace: Callable[[str], Optional[str]]) -> str:
    """Replaces each global's name, with its @, unless `replace` gives None."""
    return GLOBAL.sub(lambda match: (match[1] and replace(match[1])) or match[0], text)


@dataclass
class Call:
    assigned: str  # the indent, and any "%name = "
    flags: str
    result: str
    fixed: Optional[int]  # the parameters before "...", if the call's type has that
    callee: str  # with its @ or %
    arguments: list[str]
    after: str

    @property
    def types(self) -> tuple[str, ...]:
        return (self.result, *map(first_type, self.arguments))

    def __str__(self) -> str:
        return f"{self.assigned}call {self.flags}{self.result} {self.callee}({', '.join(self.arguments)}){self.after}"


CALL = re.compile(rf"(  (?:%{NAME} = )?)(?:\w*tail )?call ([^@\"]*?) ([@%]{NAME})\(")


def parse_call(line: str) -> Optional[Call]:
    match = CALL.match(line) if "call " in line else None
    if not match:
        return None
    kind, fixed = match[2], None
    if kind.endswith("...)"):
        start = kind.rindex(" (")
        kind, fixed = kind[:start], len(split(kind[start + 2:-1])) - 1
    result, end = last_type(kind), end_of_group(line, match.end() - 1)
    return Call(match[1], kind[:-len(result)], result, fixed, match[3], split(line[match.end():end - 1]), line[end:])


@dataclass
class Function:
    name: str
    before: str  # its linkage, attributes and result
    parameters: list[str]
    after: str
    body: Optional[list[str]]  # None for a declaration

    @property
    def types(self) -> tuple[str, ...]:
        return (last_type(self.before), *map(first_type, self.parameters))

    @property
    def lines(self) -> list[str]:
        return self.body or []

    def calls(self) -> Iterator[Call]:
        return filter(None, map(parse_call, self.lines))

    def edit_calls(self, edit: Callable[[Call], Optional[Iterable[object]]]) -> None:
        """Replaces each call by the lines that `edit` gives, unless it gives None."""
        edited: list[str] = []
        for line in self.lines:
            call = parse_call(line)
            lines = edit(call) if call else None
            edited += [line] if lines is None else map(str, lines)
        self.lines[:] = edited

    def prepend(self, lines: list[str]) -> None:
        start = 0 if self.lines[0].startswith(" ") else 1
        self.lines[start:start] = lines

    def __str__(self) -> str:
        head = f"{self.before} @{self.name}({', '.join(self.parameters)}){self.after}"
        return f"declare {head}" if self.body is None else "\n".join([f"define {head} {{", *self.body, "}"])


@dataclass
class Variable:
    name: str
    before: str  # its linkage and the like, each word followed by a space
    constant: bool
    type: str
    value: Optional[str]  # None for a declaration
    after: str

    def __str__(self) -> str:
        kind = "constant" if self.constant else "global"
        return f"@{self.name} = {self.before}{kind} {self.type} {self.value or ''}{self.after}"


@dataclass
class Module:
    target: list[str] = field(default_factory=list)
    types: dict[str, str] = field(default_factory=dict)
    variables: dict[str, Variable] = field(default_factory=dict)
    functions: dict[str, Function] = field(default_factory=dict)
    aliases: dict[str, str] = field(default_factory=dict)
    attributes: dict[str, str] = field(default_factory=dict)
    metadata: list[str] = field(default_factory=list)

    def add(self, text: str) -> None:
        """Reads IR into the module. What only steers a linker or the host's start is dropped."""
        lines = iter(text.split("\n"))
        for line in lines:
            if line.startswith(("define ", "declare ")):
                self.add_function(line, lines)
            elif line.startswith("@") and not line.startswith("@llvm."):
                self.add_variable(line)
            elif line.startswith("%"):
                name, body = line.split(" = type ", 1)
                self.types[name] = body
            elif line.startswith("attributes "):
                name, body = line[len("attributes "):].split(" = ", 1)
                self.attributes[name] = body[2:-2]
            elif line.startswith("target "):
                self.target.append(line)
            elif re.match(r"!\d", line):
                self.metadata.append(line)

    def add_function(self, line: str, lines: Iterator[str]) -> None:
        match = re.match(rf"(\w+) (.*?) @({NAME})\(", line)
        assert match, line
        end = end_of_group(line, match.end() - 1)
        body = [each for each in iter(lines.__next__, "}") if each] if match[1] == "define" else None
        after = re.sub(r" comdat(\(.*?\))?| \{$", "", line[end:])
        self.functions[match[3]] = Function(match[3], match[2], split(line[match.end():end - 1]), after, body)

    def add_variable(self, line: str) -> None:
        match = re.match(rf"@({NAME}) = (.*?)\b(global|constant|alias|ifunc) (.*)", line)
        assert match, line
        parts = split(match[4])
        if match[3] == "alias":
            self.aliases[match[1]] = next(names_in(match[4]))
        elif match[3] == "ifunc":
            self.add(f"declare void @{match[1]}()")
        else:
            kind = first_type(parts[0])
            after = "".join(f", {part}" for part in parts[1:] if part.startswith("align"))
            value = parts[0][len(kind):].strip() or None
            self.variables[match[1]] = Variable(match[1], match[2], match[3] == "constant", kind, value, after)

    def definitions(self) -> list[Function]:
        return [function for function in self.functions.values() if function.body is not None]

    def references(self, name: str) -> list[str]:
        if name in self.functions:
            return list(names_in("\n".join(self.functions[name].lines)))
        return list(names_in(self.variables[name].value or "")) if name in self.variables else []

    def rename(self, names: dict[str, str]) -> None:
        """Renames definitions and their uses. A name that exists already takes the uses over."""
        def replace(name: str) -> Optional[str]:
            return f"@{names[name]}" if name in names else None

        for function in self.definitions():
            function.lines[:] = (substitute(line, replace) if "@" in line else line for line in function.lines)
        for variable in self.variables.values():
            variable.value = variable.value and substitute(variable.value, replace)
        self.aliases = {name: names.get(other, other) for name, other in self.aliases.items()}
        for table in self.functions, self.variables:
            for old in names.keys() & table.keys():
                item = table.pop(old)
                item.name = names[old]
                table.setdefault(item.name, item)  # type: ignore[arg-type]

    def keep(self, names: Iterable[str]) -> None:
        kept = set(names)
        self.functions = {name: function for name, function in self.functions.items() if name in kept}
        self.variables = {name: variable for name, variable in self.variables.items() if name in kept}

    def set_linkage(self, name: str, linkage: str) -> None:
        item = self.functions.get(name) or self.variables[name]
        item.before = f"{linkage} {LINKAGE.sub('', item.before)}".lstrip()

    def is_local(self, name: str) -> bool:
        item = self.functions.get(name) or self.variables[name]
        return item.before.startswith(("private ", "internal "))

    def text_of(self, operand: str) -> str:
        """The C string that an operand points to."""
        value = self.variables[next(names_in(operand))].value or ""
        return re.sub(r"\\([0-9A-F]{2})", lambda match: chr(int(match[1], 16)), value[2:-4])

    def __str__(self) -> str:
        return "\n".join([*self.target, *(f"{name} = type {body}" for name, body in self.types.items()),
                          *map(str, self.variables.values()),
                          *(f"@{name} = alias i8, ptr @{other}" for name, other in self.aliases.items()),
                          *map(str, self.functions.values()),
                          *(f"attributes {name} = {{ {body} }}" for name, body in self.attributes.items()),
                          *self.metadata, ""])


def parse(text: str) -> Module:
    module = Module()
    module.add(text)
    return module


def reach(roots: Iterable[str], follow: Callable[[str], Iterable[str]]) -> dict[str, Optional[str]]:
    """All that `follow` leads to, nearest first, each with what led to it."""
    found: dict[str, Optional[str]] = dict.fromkeys(roots)
    queue = list(found)
    for name in queue:
        for other in follow(name):
            if other not in found:
                found[other] = name
                queue.append(other)
    return found
