has_program g++ || missing="$missing g++"
has_program "${CUDACXX:-nvcc}" || {
  echo "nvcc was not found; install the CUDA toolkit and put nvcc on PATH, or set CUDACXX." >&2
  exit 1
}
