if [ "$1" = hip-nvidia ]; then
  has_header hip/hip_runtime.h || missing="$missing libamdhip64-dev"
  . "$source/backends/cuda/packages.sh"
else
  has_program hipcc || missing="$missing hipcc libamdhip64-dev"
  has_header rocprim/rocprim.hpp || missing="$missing librocprim-dev"
fi
