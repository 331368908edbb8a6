# nvcc splits at commas, and hands on to its host compiler only what it is told to.
add_gpu_option() {
  if [[ $1 == -[DU]* ]]; then flags+=("${1//,/\\,}"); else flags+=("-Xcompiler=${1//,/\\,}"); fi
}

# It lacks this option, and would go on to link.
[[ $stage != -fsyntax-only || $host ]] || stage=-c output=$scratch/unused.o clang=
