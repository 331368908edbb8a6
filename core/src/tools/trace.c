/* TEFF_TRACE: after each step, a line with the hash of each of the user's arrays. */
#include "../registry.h"
#include "tools.h"

#include <teff/core/exact.h>

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* Arrays come to the host in pieces of whole words and whole exact sums. */
enum { PIECE_BYTES = 4096 * sizeof(teff_exact_f64) };

static uint64_t steps;

teff_status teff_impl_trace_copy(void *to, const void *from, size_t bytes) {
  static const char call[] = "TEFF_TRACE";
  teff_impl_allocation owner;
  teff_impl_stream *stream = NULL;
  teff_status status = teff_impl_check_region(call, "source", from, bytes, &owner);
  if (!status) status = teff_impl_enter_stream(call, NULL, &stream);
  if (!status) status = teff_impl_backend_copy(call, to, from, bytes, stream);
  return status ? status : teff_impl_backend_fence_stream(call, stream);
}

/* The sum over the words of SplitMix64's output function of each word and its place. That function is a bijection, so
   a change to one word always shows. */
static uint64_t hash_piece(const char *piece, size_t bytes, size_t offset) {
  uint64_t sum = 0;
  for (size_t at = 0; at < bytes; at += 8) {
    uint64_t x = 0;
    if (bytes - at >= 8)
      memcpy(&x, piece + at, 8);
    else
      memcpy(&x, piece + at, bytes - at);
    x += ((offset + at) / 8 + 1) * 0x9E3779B97F4A7C15u;
    x = (x ^ x >> 30) * 0xBF58476D1CE4E5B9u;
    x = (x ^ x >> 27) * 0x94D049BB133111EBu;
    sum += x ^ x >> 31;
  }
  return sum;
}

/* Equal exact sums may differ in bytes until their carries have been made. Another type of the same size comes to no
   harm, as equal bytes stay equal. */
static void carry_out(teff_exact_f64 *sums, size_t count) {
  for (teff_exact_f64 *sum = sums; sum < sums + count; sum++) {
    if (sum->relayed || sum->infinities > (TEFF_IMPL_PLUS_INFINITY | TEFF_IMPL_MINUS_INFINITY)) continue;
    int64_t carry = 0;
    for (int k = 0; k < TEFF_IMPL_LIMBS; k++) {
      const uint64_t digit = teff_impl_exact_digit(sum->limb[k], 1, &carry);
      const uint64_t top = k == TEFF_IMPL_LIMBS - 1 ? (uint64_t)carry << TEFF_IMPL_LIMB_BITS : 0;
      sum->limb[k] = sum->infinities ? 0 : (int64_t)(digit | top);
    }
  }
}

static teff_status out_of_memory(size_t bytes) {
  return teff_impl_error(TEFF_ERROR_MEMORY, "TEFF_TRACE: out of host memory for %zu bytes, so lines are missing",
                         bytes);
}

static teff_status hash_memory(const char *start, size_t bytes, size_t size, uint64_t *hash) {
  *hash = 0;
  if (bytes == 0) return TEFF_OK;
  const size_t most = bytes < PIECE_BYTES ? bytes : PIECE_BYTES;
  void *const piece = malloc(most);
  teff_status status = piece ? TEFF_OK : out_of_memory(most);
  for (size_t done = 0; piece && done < bytes; done += most) {
    const size_t now = bytes - done < most ? bytes - done : most;
    status = teff_impl_trace_copy(piece, start + done, now);
    if (status) break;
    if (size == sizeof(teff_exact_f64)) carry_out(piece, now / size);
    *hash += hash_piece(piece, now, done);
  }
  free(piece);
  return status;
}

static teff_status hash_array(const tool_array *array, uint64_t *hash) {
  if (!array->save) return hash_memory(array->start, array->bytes, array->size, hash);
  char *const saved = malloc(array->saved_bytes);
  if (!saved) return out_of_memory(array->saved_bytes);
  const teff_status status = array->save(array->handle, saved, array->saved_bytes);
  if (!status) *hash = hash_piece(saved, array->saved_bytes, 0);
  free(saved);
  return status;
}

/* Each line has the step's name, so that any line that `diff` prints tells the kernel. */
static teff_status write_lines(const char *name, const char *what, const void *value, size_t bytes) {
  if (teff_impl_during_capture(NULL)) {
    fprintf(teff_impl_trace_file, "%" PRIu64 " %s capturing\n", ++steps, name);
    return TEFF_OK;
  }
  uint64_t hash = 0;
  const teff_status hashed = hash_memory(value, bytes, bytes, &hash);
  if (hashed) return hashed;
  fprintf(teff_impl_trace_file, "%" PRIu64 " %s", ++steps, name);
  if (bytes) fprintf(teff_impl_trace_file, " %s %016" PRIx64, what, hash);
  fputc('\n', teff_impl_trace_file);
  for (const tool_array *array = teff_impl_first_array(); array; array = array->later) {
    if (!array->number) continue;
    const teff_status status = array->receiving ? TEFF_OK : hash_array(array, &hash);
    if (status) return status;
    fprintf(teff_impl_trace_file, "%" PRIu64 " %s #%" PRIu64 ":%s ", steps, name, array->number, array->label);
    if (array->receiving)
      fputs("receiving\n", teff_impl_trace_file);
    else
      fprintf(teff_impl_trace_file, "%016" PRIx64 "\n", hash);
  }
  return TEFF_OK;
}

/* The file is flushed at each step, so that it is whole when a later kernel crashes. A full disk ends the trace. */
teff_status teff_impl_trace_step(const char *name, const char *what, const void *value, size_t bytes) {
  if (!teff_impl_trace_file) return TEFF_OK;
  teff_status status = write_lines(name, what, value, bytes);
  /* The handler has heard. The call itself is done, and its caller would lose what it made. */
  if (status == TEFF_ERROR_MEMORY) status = TEFF_OK;
  if (fflush(teff_impl_trace_file) == 0 && !ferror(teff_impl_trace_file)) return status;
  const int error = errno;
  fclose(teff_impl_trace_file);
  teff_impl_trace_file = NULL;
  teff_impl_error(TEFF_ERROR_ARGUMENT, "TEFF_TRACE: cannot write step %" PRIu64 ", where the trace ends: %s", steps,
                  strerror(error));
  return status;
}
