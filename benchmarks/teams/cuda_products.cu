#include "products.h"

namespace {

/* `Width` threads take a row. Nobody leaves early, so the shuffles can name the whole warp. */
template <int Width, int Block, bool Sparse>
__global__ __launch_bounds__(Block) void multiply(int rows, int columns, const int32_t *__restrict__ starts,
                                                  const int32_t *__restrict__ column, const double *__restrict__ value,
                                                  const double *__restrict__ x, double *__restrict__ y) {
  const int row = blockIdx.x * (Block / Width) + threadIdx.x / Width, lane = threadIdx.x % Width;
  double sum = 0;
  if (row < rows && Sparse) {
    for (int j = starts[row] + lane, end = starts[row + 1]; j < end; j += Width) sum += value[j] * x[column[j]];
  } else if (row < rows) {
    const double *const a = value + (size_t)row * columns;
#pragma unroll 8
    for (int j = lane; j < columns; j += Width) sum += a[j] * x[j];
  }
  for (int half = (Width < 32 ? Width : 32) / 2; half; half /= 2) sum += __shfl_down_sync(~0u, sum, half);
  if constexpr (Width > 32) {
    __shared__ double warps[Width / 32];
    if (lane % 32 == 0) warps[lane / 32] = sum;
    __syncthreads();
    if (lane == 0)
      for (int w = 1; w < Width / 32; w++) sum += warps[w];
  }
  if (row < rows && lane == 0) y[row] = sum;
}

template <int Width, int Block, bool Sparse> void launch(const product *p) {
  const unsigned blocks = (unsigned)((p->rows * Width + Block - 1) / Block);
  multiply<Width, Block, Sparse>
      <<<blocks, Block>>>((int)p->rows, (int)p->columns, p->starts, p->column, p->value, p->x, p->y);
}

constexpr int variants = 6;
void (*const dense[variants])(const product *) = {launch<32, 128, false>,  launch<32, 256, false>,
                                                  launch<64, 64, false>,   launch<128, 128, false>,
                                                  launch<256, 256, false>, launch<512, 512, false>};
void (*const sparse[variants])(const product *) = {launch<2, 128, true>, launch<4, 128, true>, launch<4, 256, true>,
                                                   launch<8, 128, true>, launch<8, 256, true>, launch<16, 256, true>};

} // namespace

int peer_variants(void) { return variants; }

void peer_product(void *context) {
  const product *const p = (const product *)context;
  (p->starts ? sparse : dense)[p->variant](p);
}
