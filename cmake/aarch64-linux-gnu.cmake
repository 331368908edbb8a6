# A toolchain file: builds for 64-bit Arm with Debian's cross compiler, and runs the programs under qemu-user.
set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR aarch64)
set(CMAKE_C_COMPILER aarch64-linux-gnu-gcc)
# Both are optional. Left unset, CMake would settle for the host's.
find_program(CMAKE_CXX_COMPILER aarch64-linux-gnu-g++)
find_program(CMAKE_Fortran_COMPILER aarch64-linux-gnu-gfortran)

# The compiler's own libraries, and a folder for unpacked arm64 packages such as check.
set(system /usr/aarch64-linux-gnu)
list(APPEND CMAKE_FIND_ROOT_PATH ${system} /opt/aarch64)
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_PACKAGE ONLY)

set(CMAKE_CROSSCOMPILING_EMULATOR qemu-aarch64 -cpu neoverse-n1 -L ${system} -E LD_LIBRARY_PATH=${system}/lib)
unset(system)
