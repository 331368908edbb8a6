"""The device compiler's last step, for the simulated GPU. The image is an object for the host."""
from pathlib import Path

from targets import Target


class Vendor(Target):
    entries = r"_ZL\d+sim_entry"
    spaces = (0, 0)
    optimisation = ("default<O1>", "-disable-simplify-libcalls")

    def build(self) -> Path:
        joined = self.join("simulated", self.tools.clang, "-x", "c++", "-fPIC", "-fno-exceptions")
        image = self.tools.folder / "image.o"
        self.tools.llvm("llc", "-O1", "-relocation-model=pic", "-filetype=obj", joined, "-o", image)
        return image
