# shellcheck shell=bash disable=SC2154
# What the package tests are made of. They run in a temporary folder, with the settings that package.cmake writes.

fail() {
  printf '%s\n' "$@" >&2
  exit 1
}

# Runs a command, and keeps what it printed in `output`.
run() { output=$("$@" 2>&1) || fail "failed: $*" "$output"; }

expect() { [[ $output =~ $1 ]] || fail "expected '$1' in:" "$output"; }

# refused REGEX COMMAND...
refused() {
  if output=$("${@:2}" 2>&1); then fail "succeeded: ${*:2}"; fi
  output=$(tr -s ' \n' ' ' <<<"$output")
  expect "$1"
}

# The steps that remain are still taken, and the test then reports itself skipped.
skip() {
  echo "skipped: $1"
  skipped=77
}

have() { command -v "$1" >/dev/null || { skip "$1 was not found" && false; }; }

# prints REGEX PROGRAM...
prints() {
  if output=$("${@:2}" 2>&1); then
    expect "$1"
  elif [[ $output == *"no usable GPU"* ]]; then
    skip "$2 has no GPU"
  else
    fail "failed: ${*:2}" "$output"
  fi
}

# The same bits as in the checkout.
check_ball() { prints "backend +$backend.*bits +0x1\.466af3cbe030dp\+1" "$1" 24; }

check_linked() { prints $'^1\na line that is longer than its block$' "$1"; }

copy_consumers() {
  cp -r "$source/tests/package/consumer" "$source/tests/package/cxx" .
  cp "$source/examples/ball/main.c" consumer/ball.c
}

# configure SOURCE BUILD [OPTION...]
configure() { run "$cmake" -S "$1" -B "$2" -DCMAKE_C_COMPILER="$cc" -DCMAKE_EXPORT_COMPILE_COMMANDS=ON "${@:3}"; }

# build BUILD TARGET...
build() { run "$cmake" --build "$1" --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-4}" --target "${@:2}"; }

# install_and_move BUILD PREFIX
install_and_move() {
  run "$cmake" --install "$1" --prefix "$PWD/first"
  mv first "$2"
}

check_consumer() {
  build "$1" app host_only through_library linked ball
  prints '' "$1/host_only"
  prints '' "$1/through_library"
  prints "^$backend 0 328350 2475$" "$1/app"
  check_linked "$1/linked"
  check_ball "$1/ball"
}

# check_portability BUILD
check_portability() {
  [[ $backend == openmp ]] && have clang && have python3 || return 0
  build "$1" teff_check_kernels
  cp consumer/lib/fast.c fast.kept
  printf '%s\n' 'int calls;' 'TEFF_KERNEL int count(void) { return calls; }' >>consumer/lib/fast.c
  refused "fast.c:[0-9:]+ error: .*variable 'calls'" "$cmake" --build "$1" --target teff_check_kernels
  cp fast.kept consumer/lib/fast.c
  configure consumer "$1" -DTEFF_CLANG=/no/clang
  refused "needs clang 14 or later, and TEFF_CLANG is '/no/clang'" "$cmake" --build "$1" --target teff_check_kernels
}

# A soname, and no symbol that the headers do not ask for.
check_shared_library() {
  run readelf -d "$1"
  expect "soname: \[libteff\.so\.${version%.*}\]"
  run nm -D --defined-only --format=just-symbols "$1"
  local symbol
  for symbol in $output; do
    [[ $symbol == teff_* || $symbol == __wrap_* || $symbol == _ZGV*_teff_* ]] || fail "$1 exports $symbol"
  done
  for symbol in teff_init teff_pool_create teff_impl_new; do
    grep -qx $symbol <<<"$output" || fail "$1 does not export $symbol"
  done
  # One is declared in a private header, and one in a public header whose code does not call it.
  for symbol in teff_impl_register teff_impl_backend_start; do
    grep -rqw $symbol "$source/core" || fail "Teff no longer has $symbol; name another"
    if grep -qx $symbol <<<"$output"; then fail "$1 exports $symbol"; fi
  done
  if have "$python"; then run "$python" -B "$source/tests/api/exports.py" "$1" "$cc" "${includes[@]}"; fi
}

check_prefix() {
  install_and_move "$1" "$PWD/moved prefix"
  prints "backend +$backend" "moved prefix/bin/teff-info"
  configure consumer by_cmake -DCMAKE_PREFIX_PATH="$PWD/moved prefix"
  check_consumer by_cmake
  check_portability by_cmake
  run "$cmake" --install by_cmake --prefix "$PWD/installed"
  check_ball installed/bin/ball
  check_same_flags
  local component=("$cmake" -S "$source/tests/package/component" -B component -DCMAKE_C_COMPILER="$cc"
                   -DCMAKE_PREFIX_PATH="$PWD/moved prefix")
  refused "no component 'mip': check the name" "${component[@]}" -DCOMPONENT=mip
  # Components are looked for only once the compiler has passed. Without its "-ftz" the last flag would be an error.
  refused "no component 'mip'" "${component[@]}" -B legacy -DCOMPONENT=mip \
    -DCMAKE_C_FLAGS="-ansi -ffast-math -Ofast -I-ftz"
  force -freciprocal-math
  refused "cannot keep the same bits: it divides" "${component[@]}" -B other -DCMAKE_C_COMPILER="$PWD/forcing"
  if [[ -e "moved prefix/$libdir/pkgconfig/teff-mpi.pc" ]]; then
    run "${component[@]}" -DCOMPONENT=mpi
    build component with_mpi
    prints "^$version$" component/with_mpi
  fi
  rm -r "moved prefix" by_cmake component installed legacy
}

# A command's flags, apart from paths, a standard that is the default anyway, two ways of naming an architecture, and
# what sets a device source apart from a kernel file on OpenMP.
words() {
  tr -d "\"'\\\\" | tr ' ' '\n' | grep '^-' |
    grep -Ev '^-(I|isystem|-options-file|o$|std=|DTEFF_IMPL_FILE|Wno-missing-field)' |
    grep -Ev 'c\+\+-compat|Werror=|DEVICE_SOURCE|LINK_TIME|lto|use-ld|semantic-interposition|inline-insns-auto' |
    sed -E 's/^-Xcompiler=-O/-O/; s/(,code=).*/\1/' | sort -u
}

check_same_flags() {
  local ours theirs
  theirs=$(grep '"command".*/ball.dir/' by_cmake/compile_commands.json | words)
  ours=$("moved prefix/bin/teff-cc" -show -c consumer/ball.c | words)
  [[ $theirs == *-ffp-contract=off* && $ours == "$theirs" ]] || fail "$(diff <(echo "$theirs") <(echo "$ours"))"
}

check_cxx() {
  install_and_move "$1" "$PWD/prefix"
  configure cxx by_cmake -DCMAKE_PREFIX_PATH="$PWD/prefix"
  build by_cmake cxx
  prints '^0x1\.55439a1187604p-2 3 499500 7950$' by_cmake/cxx
  refused "trivially copyable, and no references" prefix/bin/teff-cc -c cxx/by_reference.cpp
  # The names that this backend's own compiler sees.
  run prefix/bin/teff-cc -E cxx/launches.cpp -o launches.ii
  if have "$python"; then run "$python" -B "$source/tests/api/names.py" <launches.ii; fi
  rm -r prefix by_cmake
}

check_makefile() {
  have make && have pkg-config || return 0
  install_and_move "$1" "$PWD/prefix"
  local -x PATH=$PWD/prefix/bin:$PATH PKG_CONFIG_PATH=$PWD/prefix/$libdir/pkgconfig
  cp -r consumer by_make
  run make -C by_make CC="$cc" ball host_only
  check_ball by_make/ball
  prints '' by_make/host_only
  run make -C by_make -q ball
  prints '^ball\.o ?:.*ball\.c' cat by_make/ball.d
  prints "^$version$" pkg-config --modversion teff
  prints "^teff-cc $version \($backend\)$" "$(pkg-config --variable=kernel_cc teff)" --version
  check_wrapper
  rm -r prefix by_make
}

check_wrapper() {
  run teff-cc --teff-host -c consumer/io.c -o by_make/plain.o
  run teff-cc -fsyntax-only consumer/ball.c
  run teff-cc --teff-managed-heap consumer/linked.c -o by_make/linked
  check_linked by_make/linked
  refused "a launch needs a kernel file" teff-cc --teff-host -c consumer/ball.c
  prints '-ffp-contract=fast' teff-cc -show --teff-fp-model=fast -c consumer/ball.c
  [[ $output != *contract=off* && $output != *fmad=false* ]] || fail "$output"
  prints '=x86-64-v3' env TEFF_CPU_ARCH=x86-64-v3 teff-cc -show -O1 -c consumer/ball.c
  [[ $output != *=native* && $output != *-O3* ]] || fail "$output"
  refused "unknown option '--teff-fp-model=quick'" teff-cc --teff-fp-model=quick consumer/ball.c
  refused "no input files" teff-cc
  refused "-o needs an argument" teff-cc consumer/ball.c -o
  refused "'missing-cc' was not found" env TEFF_CC=missing-cc TEFF_GPU_CC=missing-cc teff-cc -c consumer/ball.c
}

# How teff-cc builds each kind of C file.
check_device_sources() {
  have pkg-config || return 0
  install_and_move "$1" "$PWD/prefix"
  local -x PATH=$PWD/prefix/bin:$PATH PKG_CONFIG_PATH=$PWD/prefix/$libdir/pkgconfig
  cp "$source"/tests/package/mixed/* .
  if [[ $backend != openmp ]]; then
    run env TEFF_CLANG= teff-cc -c physics.c
    refused "to build main.c as C, set TEFF_CLANG" env TEFF_CLANG= teff-cc -c main.c
    printf '%s\n' 'cmake_minimum_required(VERSION 3.25)' 'project(p C)' 'find_package(Teff REQUIRED)' 'add_library(p)' \
      'teff_target_device_sources(p PRIVATE physics.c)' >CMakeLists.txt
    refused "device sources need clang 15 or later" \
      "$cmake" -S . -B build -DCMAKE_C_COMPILER="$cc" -DCMAKE_PREFIX_PATH="$PWD/prefix" -DTEFF_CLANG="$cc"
    [[ $clang ]] || { skip "there is no recent clang" && return; }
  fi
  prints '^[0-9.]+$' teff-cc -dumpversion
  run teff-cc -Wall -Werror -MMD -c main.c kernel_file.c pointer.c table.c physics.c errors.c
  prints '^main\.o ?:.*main\.c.*mixed\.h' cat main.d
  prints '^kernel_file\.o ?:.*kernel_file\.c' cat kernel_file.d
  [[ $output != *copy.c* ]] || fail "$output"
  run ar rc libparts.a kernel_file.o pointer.o table.o physics.o errors.o
  run teff-cc main.o -L. -lparts -o mixed
  prints '^10 285 570 666566670000 109$' ./mixed
  if [[ $backend != openmp ]]; then
    prints "in history, draw changes what another part.*in remainder_of, draw" teff-cc order.c
    echo 'int index = 1; int next(void) { return ++index; }' >names.c
    run teff-cc -w -c names.c
    run objcopy --dump-section .teff_device=names.z names.o
    prints '^ir' "$python" -c 'import zlib; print(zlib.decompress(open("names.z", "rb").read()).decode())'
    run nm kernel_file.o
    expect RegisterFatBinary
    run nm pointer.o table.o
    [[ $output != *RegisterFatBinary* ]] || fail "pointer.c or table.c was built as a kernel file"
  fi
}

# With mpicc for the C compiler, a kernel file includes <mpi.h> and calls MPI, and asks for neither.
check_mpicc() {
  have mpicc || return 0
  install_and_move "$1" "$PWD/prefix"
  cc=mpicc configure "$source/tests/package/wrapped" by_cmake -DCMAKE_PREFIX_PATH="$PWD/prefix"
  build by_cmake wrapped
  prints '^MPI [3-9]$' by_cmake/wrapped
  run env TEFF_CC=mpicc TEFF_CLANG= prefix/bin/teff-cc "$source/tests/package/wrapped/main.c" -o by_wrapper
  prints '^MPI [3-9]$' ./by_wrapper
}

# Unpacks both packages, and installs neither.
check_archives() {
  run "$cpack" --config "$1/CPackConfig.cmake" -B "$PWD/packages"
  mkdir from_tar
  tar -xzf packages/teff-*.tar.gz -C from_tar --strip-components=1
  configure consumer by_cmake -DCMAKE_PREFIX_PATH="$PWD/from_tar"
  build by_cmake ball
  check_ball by_cmake/ball
  if have dpkg-deb; then
    prints "Package: teff-$backend.*Version: $version" dpkg-deb --field packages/teff-*.deb Package Version
    run dpkg-deb --extract packages/teff-*.deb from_deb
    run from_deb/usr/bin/teff-cc consumer/ball.c -o from_deb/ball
    check_ball from_deb/ball
  fi
  rm -rf packages from_tar from_deb by_cmake
}

# The files that describe Teff to others agree with it.
check_metadata() {
  run cat "$source/CITATION.cff"
  expect $'\n'"version: $version"$'\n'
  local recipe=$source/packaging/spack/spack_repo/teff/packages/teff/package.py option
  run grep -o 'TEFF_[A-Z_]*' "$recipe"
  for option in $output; do
    grep -qx "option $option" "$source/tests/api/recorded/cmake.txt" || fail "the recipe sets the unknown $option"
  done
  if have "$python"; then run "$python" -c 'import ast, sys; ast.parse(sys.stdin.read())' <"$recipe"; fi
}

# Sets `launchers` to the options that take the library's objects from the build $1.
reuse_objects() { launchers=(-DCMAKE_{C,CUDA,HIP}_COMPILER_LAUNCHER="$source/tests/package/reuse.sh;$1"); }

check_fetched_relinked() {
  reuse_objects "$1"
  check_fetched ON
}

# check_fetched SHARED... builds once, and relinks for each further value of BUILD_SHARED_LIBS.
check_fetched() {
  have git || return 0
  mkdir repository
  # The files as they are now, whether or not the source is a clone.
  tar -C "$source" --exclude=./.\?\* --exclude=./build --exclude-tag-all=CMakeCache.txt -c . | tar -C repository -x
  run git -C repository init -b main
  run git -C repository add .
  run git -C repository -c user.name=test -c user.email= -c commit.gpgsign=false commit -m test
  local shared
  for shared; do
    configure consumer fetched -C "$options" -DTEFF_URL="file://$PWD/repository" -DBUILD_SHARED_LIBS="$shared" \
      "${launchers[@]}"
    check_consumer fetched
    [[ $shared == OFF ]] || check_shared_library fetched/_deps/teff-build/libteff.so
  done
}

# Configures and links the library anew, and checks every way of using it when it is static and when it is shared.
check_rebuilt() {
  reuse_objects "$1"
  local shared
  for shared in OFF ON; do
    configure "$source" teff -C "$options" -DBUILD_SHARED_LIBS=$shared -DCMAKE_INSTALL_LIBDIR="$libdir" \
      -DTEFF_BUILD_{TESTS,EXAMPLES,BENCHMARKS}=OFF "${launchers[@]}"
    build teff teff_libraries teff-info
    [[ $shared == OFF ]] || check_shared_library teff/libteff.so
    # Each in a folder of its own, side by side.
    local step jobs=() job
    for step in prefix cxx makefile archives; do
      mkdir -p $step
      (
        cd $step || exit
        copy_consumers
        check_$step ../teff
        exit "$skipped"
      ) &
      jobs+=($!)
    done
    for job in "${jobs[@]}"; do
      wait "$job" || { [[ $? == 77 ]] && skipped=77; } || failed=yes
    done
    [[ ! $failed ]] || fail "with BUILD_SHARED_LIBS=$shared"
  done
}
