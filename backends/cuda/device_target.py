"""The device compiler's last step, for NVIDIA."""
import re
from pathlib import Path

from targets import Target
from tools import run


def without_moves(text: str) -> str:
    """llc 15 expands a long memmove wrongly if one side is on the stack."""
    edited, count = re.subn(r"@llvm\.memmove\.p0\.p0\.i64(\(.*, i64 (?:%\S+|\d{3,}), i1 \w+\))", r"@teff_move\1", text)
    return edited + bool(count) * """
define internal void @teff_move(ptr %to, ptr %from, i64 %bytes, i1 %volatile) {
entry:
  %backwards = icmp ugt ptr %to, %from
  br label %test
test:
  %done = phi i64 [ 0, %entry ], [ %next, %move ]
  %more = icmp ult i64 %done, %bytes
  br i1 %more, label %move, label %end
move:
  %next = add i64 %done, 1
  %left = sub i64 %bytes, %next
  %at = select i1 %backwards, i64 %left, i64 %done
  %source = getelementptr i8, ptr %from, i64 %at
  %target = getelementptr i8, ptr %to, i64 %at
  %byte = load i8, ptr %source
  store i8 %byte, ptr %target
  br label %test
end:
  ret void
}
"""


class Vendor(Target):
    magic = 0x466243B1

    def build(self) -> Path:
        # PTX for an old GPU serves all later ones, whether clang knows of them or not.
        numbers = re.findall(r"(?:sm|compute)_(\d+)", " ".join(self.settings.gpu_flag))
        oldest = "sm_70" if any(int(number) < 75 for number in numbers) else "sm_75"
        layer = Path(__file__).resolve().parent / "clang"
        joined = self.join("ptx", self.tools.clang, "-x", "cuda", "--cuda-device-only", "-nocudainc", "-nocudalib",
                           f"--cuda-gpu-arch={oldest}", "--cuda-feature=+ptx70", "--cuda-path=/nonexistent",
                           f"-I{layer}")
        joined = self.tools.write("ptx.ll", without_moves(joined.read_text("latin-1")))
        ptx, image = self.tools.folder / "kernels.ptx", self.tools.folder / "image"
        self.tools.llvm("llc", "-O3", f"-mcpu={oldest}", "-mattr=+ptx70", "-fp-contract=off", "-trap-unreachable",
                        joined, "-o", ptx)
        flags = (flag.replace("--offload-arch=", "-arch=") if "native" in flag else
                 re.sub(r"--offload-arch=sm_(\w+)", r"-gencode=arch=compute_\1,code=[sm_\1,compute_\1]", flag)
                 for flag in self.settings.gpu_flag)  # nvcc's words for clang's
        run(self.settings.gpu_compiler, "-fatbin", "--fmad=false", *flags, ptx, "-o", image)
        return image
