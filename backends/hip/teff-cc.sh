# The architectures that a kernel file is built for, which the library compares with the GPU's.
built=$(printf '%s\n' "${gpu_flags[@]}" "${architectures[@]}" "${options[@]}" "${gpu_options[@]}" |
  sed -n 's/^--offload-arch=//p' | paste -sd,)
gpu_flags+=("-DTEFF_IMPL_ARCHITECTURES=\"$built\"")

# HIP's clang links, as it knows what its own code calls. It may have no OpenMP runtime, and `libraries` has one.
linker=("${gpu_cc[@]}")
for n in "${!link[@]}"; do
  [[ ${link[n]} != -fopenmp ]] || unset 'link[n]'
done

# So it must be given the libraries that a C compiler such as mpicc links before its own.
if [[ ! $stage ]]; then
  mapfile -t words < <("${cc[@]}" -### /dev/null 2>&1 | tr -d '"' | tr ' ' '\n' |
    sed -n '/^-lgcc/,$d; /^-[Ll]/p; /^-rpath$/ { n; s/^/-Wl,-rpath,/p; }')
  [[ " ${words[*]}" != *" -l"* ]] || libraries+=("${words[@]}")
fi
