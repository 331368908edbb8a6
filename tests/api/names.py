"""usage: names.py <PREPROCESSED

Fails if Teff's headers declare a name without the prefix in a preprocessed C or C++ file."""
import sys

from declarations import declarations


def stray_names(text: str) -> list[str]:
    names = {declaration.name for declaration in declarations(text, in_c=False)}
    assert "teff_init" in names, "the text does not hold Teff's headers"
    ours = ("teff_", "TEFF_", "__builtin_")  # the last is reserved, so no program has it
    return [f"'{name}' lacks the prefix" for name in sorted(names) if not name.startswith(ours)]


if __name__ == "__main__":
    sys.exit("\n".join(stray_names(sys.stdin.read())) or None)
