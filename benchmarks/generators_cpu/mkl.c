#include "peer.h"

#include <mkl_vsl.h>
#include <stdio.h>
#include <stdlib.h>

static const MKL_INT gaussian_methods[] = {VSL_RNG_METHOD_GAUSSIAN_BOXMULLER, VSL_RNG_METHOD_GAUSSIAN_BOXMULLER2,
                                           VSL_RNG_METHOD_GAUSSIAN_ICDF};

/* Poisson's other method, POISNORM, is an approximation. */
const char *peer_method(fill kind, int method) {
  static const char *const names[FILLS][4] = {[U32] = {"MKL UNIFORMBITS_STD", "MKL UNIFORMBITS32_STD"},
                                              [UNIFORM_F32] = {"MKL UNIFORM_STD"},
                                              [UNIFORM_F64] = {"MKL UNIFORM_STD"},
                                              [NORMAL_F32] = {"MKL BOXMULLER", "MKL BOXMULLER2", "MKL ICDF"},
                                              [NORMAL_F64] = {"MKL BOXMULLER", "MKL BOXMULLER2", "MKL ICDF"},
                                              [POISSON] = {"MKL PTPE"}};
  return names[kind][method];
}

static int generate(VSLStreamStatePtr stream, fill kind, int method, void *out, MKL_INT n) {
  switch (kind) {
  case U32:
    return method ? viRngUniformBits32(VSL_RNG_METHOD_UNIFORMBITS32_STD, stream, n, out)
                  : viRngUniformBits(VSL_RNG_METHOD_UNIFORMBITS_STD, stream, n, out);
  case UNIFORM_F32: return vsRngUniform(VSL_RNG_METHOD_UNIFORM_STD, stream, n, out, 0, 1);
  case UNIFORM_F64: return vdRngUniform(VSL_RNG_METHOD_UNIFORM_STD, stream, n, out, 0, 1);
  case NORMAL_F32: return vsRngGaussian(gaussian_methods[method], stream, n, out, 0, 1);
  case NORMAL_F64: return vdRngGaussian(gaussian_methods[method], stream, n, out, 0, 1);
  default: return viRngPoisson(VSL_RNG_METHOD_POISSON_PTPE, stream, n, out, POISSON_MEAN);
  }
}

void peer_fill(fill kind, int method, void *out, teff_index count) {
  static VSLStreamStatePtr stream;
  int status = stream ? VSL_STATUS_OK : vslNewStream(&stream, VSL_BRNG_PHILOX4X32X10, 1);
  if (status == VSL_STATUS_OK) status = generate(stream, kind, method, out, (MKL_INT)count);
  if (status == VSL_STATUS_OK) return;
  fprintf(stderr, "%s failed with the status %d\n", peer_method(kind, method), status);
  exit(1);
}
