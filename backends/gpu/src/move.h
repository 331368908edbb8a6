/* Strided copies by kernels. */
#ifndef TEFF_GPU_MOVE_H
#define TEFF_GPU_MOVE_H

#include "runtime.h"

#include <teff/core/move.h>

/* Kernels can reach both sides. */
gpu_error teff_impl_gpu_move(const gpu_queue *queue, teff_impl_move move);

/* Whether the run is a size that one aligned load or store moves. */
bool teff_impl_gpu_moves_words(const teff_impl_move *move);

/* For a simplified broadcast of such a word, which travels as the kernel's argument. */
gpu_error teff_impl_gpu_broadcast_word(const gpu_queue *queue, teff_impl_move move);

/* Zeroes aligned words of 16 bytes by a kernel, which a graph can take. */
gpu_error teff_impl_gpu_clear(const gpu_queue *queue, char *start, size_t bytes);

#endif
