/* Kernels fill a matrix and a vector, the platform's BLAS multiplies them, and a kernel checks the product. All three
   steps share one stream, so nothing waits between them. */
#include <teff/teff.h>

#include <stdio.h>

enum { ROWS = 1500, COLUMNS = 2000 };

#ifdef TEFF_BACKEND_OPENMP
#include <cblas.h>

/* Every launch has finished by the time it returns here, and device memory is plain memory. The checked build guards
   it, so it is lent to the library for the call. */
typedef int blas_handle;

static bool open_blas(blas_handle *blas, teff_stream *stream) {
  (void)blas, (void)stream;
  return true;
}

static bool multiply(blas_handle blas, const double *a, const double *x, double *y) {
  (void)blas;
  if (teff_host_access_begin(a) || teff_host_access_begin(x) || teff_host_access_begin(y)) return false;
  cblas_dgemv(CblasColMajor, CblasNoTrans, ROWS, COLUMNS, 1, a, ROWS, x, 1, 0, y, 1);
  return !teff_host_access_end(a) && !teff_host_access_end(x) && !teff_host_access_end(y);
}

static void close_blas(blas_handle blas) { (void)blas; }
#else
#include <cublas_v2.h>

typedef cublasHandle_t blas_handle;

static bool succeeded(cublasStatus_t status) {
  if (status) fprintf(stderr, "cuBLAS: %s\n", cublasGetStatusString(status));
  return !status;
}

static bool open_blas(blas_handle *blas, teff_stream *stream) {
  return succeeded(cublasCreate(blas)) && succeeded(cublasSetStream(*blas, (cudaStream_t)teff_stream_native(stream)));
}

static bool multiply(blas_handle blas, const double *a, const double *x, double *y) {
  const double one = 1, zero = 0;
  return succeeded(cublasDgemv(blas, CUBLAS_OP_N, ROWS, COLUMNS, &one, a, ROWS, x, 1, &zero, y, 1));
}

static void close_blas(blas_handle blas) {
  if (blas) cublasDestroy(blas);
}
#endif

/* BLAS stores columns whole, so the row is the launch's last index. */
TEFF_KERNEL void fill(teff_index column, teff_index row, double *a, double *x) {
  a[column * ROWS + row] = (double)(row + column);
  if (row == 0) x[column] = (double)column;
}

/* Every partial sum is an integer below 2^53, so the product is exact in whatever order BLAS adds. */
TEFF_KERNEL void count_right(teff_index row, int64_t *right, const double *y) {
  const teff_index n = COLUMNS, sum = n * (n - 1) / 2, sum_of_squares = sum * (2 * n - 1) / 3;
  *right += y[row] == (double)(row * sum + sum_of_squares);
}

int main(void) {
  teff_stream *stream = NULL;
  if (teff_stream_create(&stream)) return 1;
  double *const a = TEFF_NEW(double, (teff_index)ROWS *COLUMNS, TEFF_DEVICE);
  double *const x = TEFF_NEW(double, COLUMNS, TEFF_DEVICE), *const y = TEFF_NEW(double, ROWS, TEFF_DEVICE);
  const teff_range1 rows = teff_range(0, ROWS), columns = teff_range(0, COLUMNS);
  blas_handle blas = 0;
  int64_t right = 0;

  bool ok = a && x && y && open_blas(&blas, stream);
  ok = ok && !teff_parallel_for_2d(fill, teff_on(columns, stream), rows, a, x);
  ok = ok && multiply(blas, a, x, y);
  ok = ok && !teff_parallel_reduce(count_right, teff_sum_i64, teff_on(rows, stream), &right, y);
  if (ok) printf("%s: %d of %d rows are right\n", teff_backend_name(), (int)right, ROWS);

  close_blas(blas);
  teff_stream_destroy(stream);
  teff_free(a);
  teff_free(x);
  teff_free(y);
  return right == ROWS ? 0 : 1;
}
