"""usage: generate.py SEED COUNT OUTPUT

Writes COUNT random kernels of the shapes that tempt a compiler to change a result. Each computes a few adjacent outputs
from one pattern, as a vectoriser likes. None has undefined behaviour, or depends on the sign of a NaN."""
import random
import sys
from pathlib import Path
from typing import Callable

# The text of an expression, for each of the adjacent outputs.
Pattern = Callable[[int], str]

REALS = ("double", "float")
INTEGERS = ("int32_t", "uint32_t", "int64_t", "uint64_t", "int16_t", "uint8_t")
ARRAYS = {"double": ("a", "b"), "float": ("f", "g")}
CONSTANTS = ("0.0", "-0.0", "1.0", "-1.0", "2.0", "0.5", "3.0", "0.1", "1e-3", "1e30")
EXACT = ("sqrt", "fabs", "floor", "ceil", "trunc", "rint", "round")
ROUNDED = ("exp", "log", "exp2", "log1p", "tanh", "cbrt", "atan", "sin")


class Kernel:
    def __init__(self, seed: str) -> None:
        self.random = random.Random(seed)
        self.width = self.pick(2, 2, 2, 4, 4, 1, 3, 8)
        self.lines: list[str] = []
        self.named: dict[str, list[Pattern]] = {real: [] for real in REALS}
        self.calls_left = self.pick(0, 0, 0, 1) if self.width <= 2 else 0  # they are slow to compile

    def pick(self, *choices):  # only random() is promised to repeat in every version of Python
        return choices[int(self.random.random() * len(choices))]

    def lane(self) -> Callable[[int], int]:
        """Which neighbour each output reads: its own, its partner, or the first or second of its pair."""
        keep, flip = self.pick((-1, 0), (-1, 0), (-1, 1), (-2, 0), (-2, 1))
        return lambda k: ((k & keep) ^ flip) % self.width

    def load(self, array: str) -> Pattern:
        lane = self.lane()
        return lambda k: f"{array}[{self.width} * i + {lane(k)}]"

    def leaf(self, real: str) -> Pattern:
        kind = self.pick("load", "load", "load", "named", "named", "constant")
        if kind == "named" and self.named[real]:
            named, lane = self.pick(*self.named[real]), self.lane()
            return lambda k: named(lane(k))
        if kind == "constant":
            constant = self.pick(*CONSTANTS)
            return lambda k: f"({real}){constant}"
        return self.load(self.pick(*ARRAYS[real]))

    def integer(self, depth: int) -> Pattern:
        """A uint32_t, whose arithmetic wraps."""
        kind = self.pick("load", "cast", "operator") if depth > 0 else "load"
        if kind == "load":
            return self.load("n")
        if kind == "cast":
            x, through = self.real(self.pick(*REALS), depth - 1), self.pick("int32_t", "int64_t")
            return lambda k: f"(uint32_t)({through})in_range({x(k)})"
        x, y, operator = self.integer(depth - 1), self.integer(depth - 1), self.pick(*"+-*^&")
        return lambda k: f"({x(k)} {operator} {y(k)})"

    def real(self, real: str, depth: int) -> Pattern:
        if depth <= 0:
            return self.leaf(real)
        x, y, z, w = (self.real(real, depth - self.pick(1, 2, 2, 3)) for _ in range(4))
        f = "f" if real == "float" else ""
        other = REALS[real == "double"]
        signs = self.pick("+-", "-+", "+-", "-+", "++", "--")
        kind = self.pick("sum", "product", "quotient", "fusable", "fusable", "complex", "negate", "cast", "round trip",
                         "integer", "select", "extreme", "exact", "fma", "rounded", "array", "loop")
        if kind == "sum":
            return lambda k: f"({x(k)} {signs[k % 2]} {y(k)})"
        if kind == "quotient":
            return lambda k: f"({x(k)} / {y(k)})"
        if kind == "fusable":
            return lambda k: f"({x(k)} * {y(k)} {signs[k % 2]} {z(k)})"
        if kind == "complex":
            return lambda k: f"({x(k)} * {y(k)} {signs[k % 2]} {z(k)} * {w(k)})"
        if kind == "negate":
            return lambda k: f"({signs[k % 2]}{x(k)})"
        if kind == "cast":
            cast = self.real(other, depth - 1)
            return lambda k: f"({real}){cast(k)}"
        if kind == "round trip":
            return lambda k: f"({real})({other}){x(k)}"
        if kind == "integer":
            whole, through = self.integer(depth - 1), self.pick(*INTEGERS)
            return lambda k: f"({real})({through}){whole(k)}"
        if kind == "select":
            test = self.pick("<", "<=", ">", ">=", "==", "!=")
            yes, no = self.pick((x, y), (y, x), (z, w), (z, x))
            return lambda k: f"({x(k)} {test} {y(k)} ? {yes(k)} : {no(k)})"
        if kind == "extreme":
            name = self.pick("fmin", "fmax")
            return lambda k: f"PLAIN({name}{f})({x(k)}, {y(k)})"
        if kind == "exact":
            name = self.pick(*EXACT)
            return lambda k: f"{name}{f}({x(k)})"
        if kind == "fma":  # the sum keeps gcc from merging a negation into it, which would change the sign of a zero
            return lambda k: f"(fma{f}({x(k)}, {y(k)}, {signs[k % 2]}{z(k)}) + 0)"
        if kind == "rounded" and self.calls_left:
            self.calls_left -= 1
            name, constant = self.pick(*ROUNDED, "pow"), self.pick(*CONSTANTS)
            second = f", ({real}){constant}" if name == "pow" else ""
            return self.name(real, lambda k: f"PLAIN({name}{f})({x(k)}{second})")
        if kind == "array":
            return self.array(real, x, y)
        if kind == "loop":
            return self.loop(real, x, y, signs)
        return lambda k: f"({x(k)} * {y(k)})"

    def name(self, real: str, x: Pattern) -> Pattern:
        name = f"t{len(self.lines)}"
        self.lines += [f"{real} {name}_{k} = {x(k)};" for k in range(self.width)]
        return lambda k: f"{name}_{k}"

    def array(self, real: str, x: Pattern, y: Pattern) -> Pattern:
        """A small local array, written and read at places that the data chooses."""
        name, written, read = f"t{len(self.lines)}", self.integer(0), self.integer(0)
        self.lines.append(f"{real} {name}[{self.width + 1}] = {{{', '.join(map(x, range(self.width)))}, 1}};")
        self.lines.append(f"{name}[{written(0)} % {self.width + 1}] += {y(0)};")
        return self.pick(lambda k: f"{name}[{k}]", lambda k: f"{name}[({read(k)} >> 8) % {self.width + 1}]")

    def loop(self, real: str, x: Pattern, y: Pattern, signs: str) -> Pattern:
        total, array = self.name(real, x), self.pick(*ARRAYS[real])
        steps = self.pick("3", "8", "(int)(n[i] % 20)")
        step = self.pick("{t} = {t} * {y} {sign} {term};", "{t} {sign}= {y} * {term};", "{t} {sign}= {term};")
        self.lines.append(f"for (int j = 0; j < {steps}; j++) {{")
        for k in range(self.width):
            term = f"{array}[{self.width} * j + {k}]"
            self.lines.append("  " + step.format(t=total(k), y=y(k), sign=signs[k % 2], term=term))
        self.lines.append("}")
        return total

    def body(self) -> str:
        for _ in range(self.pick(0, 0, 1, 2)):
            real = self.pick(*REALS)
            self.named[real].append(self.name(real, self.real(real, self.pick(1, 2))))
        for real in self.pick(REALS[:1], REALS[:1], REALS[1:], REALS):
            result = self.real(real, self.pick(1, 2, 3, 4))
            self.lines += [f"out_{real}[{self.width} * i + {k}] = {result(k)};" for k in range(self.width)]
        return "".join(f"  {line}\n" for line in self.lines)


def main(seed: str, count: str, output: str) -> None:
    names = [f"kernel_{seed}_{number}" for number in range(int(count))]
    text = "".join(f"TEFF_FUNCTION void {name}(teff_index i, PARAMETERS) {{\n{Kernel(name).body()}}}\n\n"
                   for name in names)
    listed = " ".join(f"X({name})" for name in names)
    Path(output).write_text(f"// NOLINTBEGIN\n{text}// NOLINTEND\n#define GENERATED(X) {listed}\n")


if __name__ == "__main__":
    main(*sys.argv[1:])
