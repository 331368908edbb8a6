"""The device compiler's last step, for AMD."""
from pathlib import Path

from targets import Target
from tools import Refusal, run


class Vendor(Target):
    magic = 0x48495046
    stack_space = 5

    def build(self) -> Path:
        parts = {"host-x86_64-unknown-linux-gnu": Path("/dev/null")}
        named = [flag for flag in self.settings.gpu_flag if flag.startswith("--offload-arch=")]
        others = [flag for flag in self.settings.gpu_flag if flag not in named]
        if not named:
            raise Refusal("no GPU is named; give --offload-arch, or set CMAKE_HIP_ARCHITECTURES")
        self.architectures = [each for flag in named for each in flag.split("=")[1].split(",")]
        for n, architecture in enumerate(self.architectures):
            joined = self.join(f"amd{n}", self.settings.gpu_compiler, "-x", "hip", "--cuda-device-only",
                               f"--offload-arch={architecture}", *others)
            code = parts[f"hipv4-amdgcn-amd-amdhsa--{architecture}"] = joined.with_suffix(".hsaco")
            run(self.tools.clang, "--target=amdgcn-amd-amdhsa", f"-mcpu={architecture}", "-nogpulib", "-O3", "-Xclang",
                "-disable-llvm-passes", "-ffp-contract=off", "-Wl,--no-undefined", joined, "-o", code)
        image = self.tools.folder / "image"
        self.tools.llvm("clang-offload-bundler", "-type=o", "-bundle-align=4096", f"-targets={','.join(parts)}",
                        *(f"-input={path}" for path in parts.values()), f"-output={image}")
        return image
