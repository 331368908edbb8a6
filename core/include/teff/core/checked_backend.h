/* For backend authors: the checked build's record of memory, and what a backend supplies to that build. */
#ifndef TEFF_CORE_CHECKED_BACKEND_H
#define TEFF_CORE_CHECKED_BACKEND_H

#include <teff/core/backend.h>
#include <teff/core/checked.h>

/* What the core allocates and releases with. `size` is an element's, and `padded` is `bytes` rounded up for the
   backend. */
#ifndef TEFF_CHECKED

#define TEFF_IMPL_OBTAIN(call, bytes, size, padded, ...) teff_impl_backend_allocate(call, padded, __VA_ARGS__)
#define TEFF_IMPL_RELEASE teff_impl_backend_release

#else

#include <teff/core/failure.h>

#include <string.h>

#define TEFF_IMPL_OBTAIN(call, bytes, size, padded, ...) \
  ((void)(padded), teff_impl_obtain_block(call, bytes, size, __VA_ARGS__))
#define TEFF_IMPL_RELEASE teff_impl_release_block

TEFF_IMPL_BEGIN_C

enum { TEFF_IMPL_GUARD_BYTES = 128 };

/* An allocation, with a guard of known bytes on each side. */
typedef struct teff_impl_checked_block {
  char *base; /* with the guards; these two come first, for the table's search */
  size_t total;
  char *start; /* without them */
  size_t bytes;
  struct teff_impl_checked_block *older, *newer;
  teff_space space;
  int device; /* as an allocation's */
  int unit;   /* the widest of 8, 4 and 1 bytes that divides an element */
  bool freed, retired;
  char name[120];
  char user[TEFF_IMPL_FAIL_FUNCTION_BYTES]; /* the launch or call that it was last handed to */
  int64_t serial, loans;                    /* its place among the allocations, and open teff_host_access_begins */
  size_t credit; /* the bytes that a search of it for pointers may cost; copies into it add theirs */

  /* For a block of the managed heap: the pool's block around it, and where it was made unless it has a label. */
  void *pooled;
  const void *callers[2];

  /* The backend's. */
  bool busy, closed, sealed, walled, opened, has_pointers, launched;
  uint64_t visit;
} teff_impl_checked_block;

typedef enum { TEFF_IMPL_GUARD_KEYS, TEFF_IMPL_GUARD_PAGES, TEFF_IMPL_GUARD_OFF } teff_impl_guard_mode;

/* What the environment asks for. */
typedef struct {
  teff_impl_guard_mode guard;
  uint64_t shuffle; /* 0 for none, or else the seed plus 1 */
  int team_size;
  char complaint[160]; /* about a value that cannot be used */
} teff_impl_settings;

/* Supplied by the backend. */

/* Sets `base` to `total` new bytes of `space`, or to NULL with no report if the space is exhausted. */
teff_status teff_impl_backend_obtain_block(const char *call, teff_impl_checked_block *block, bool zeroed,
                                           teff_impl_stream *stream);
void teff_impl_backend_release_block(teff_impl_checked_block *block);

/* Copies to or from a block at once, outside all streams. False if the device is lost. */
bool teff_impl_backend_peek(void *destination, const void *source, size_t bytes, teff_space space);

/* Whether kernels reach memory that Teff did not allocate. */
bool teff_impl_backend_reaches(const char *call, const void *pointer);

/* Whether memory that is in no block is kept for blocks, and so may have held one. */
bool teff_impl_backend_keeps(const void *pointer);

/* A launch is about to start. Unless this refuses it, it ends with teff_impl_leave_device. */
teff_status teff_impl_backend_before_launch(const teff_impl_checked_launch *checked);

/* The launch is over. If it `ran`, calls teff_impl_follow_up for each block that it was given, under the lock. */
void teff_impl_backend_after_launch(const teff_impl_checked_launch *checked, bool ran);

/* The next three run under the lock. The block is new, or its `loans` have changed. */
void teff_impl_backend_protect(teff_impl_checked_block *block);

/* Work on the stream now uses the block. */
void teff_impl_backend_hand_over(teff_impl_checked_block *block, teff_stream *stream);

/* Has teff_impl_inspect run on the block after the work that the stream has been given. */
void teff_impl_backend_inspect(const teff_impl_checked_block *block, teff_stream *stream);

/* Offered by the core. */

const teff_impl_settings *teff_impl_checked_settings(void);

/* As teff_impl_backend_allocate and teff_impl_backend_release. The first takes any count of bytes. */
teff_status teff_impl_obtain_block(const char *call, size_t bytes, size_t size, teff_space space, bool zeroed,
                                   teff_impl_stream *stream, void **pointer);
void teff_impl_release_block(void *pointer, teff_space space);

/* A graph keeps its temporaries from run to run. Outside their part of the step they count as freed. */
void teff_impl_retire_block(const void *pointer, bool retired);

/* The lock is recursive, and the five functions after it need it. Blocks include their guards, and a few are freed. */
void teff_impl_lock_blocks(void);
void teff_impl_unlock_blocks(void);
teff_impl_checked_block *teff_impl_find_block(const void *pointer);
teff_impl_checked_block *teff_impl_oldest_block(void);
size_t teff_impl_block_count(void);

/* Gives the block around `pointer`, if there is one, a name of the user's. */
void teff_impl_label_block(const void *pointer, const char *label);

/* The launch has used the block around `pointer`, if there is one. */
void teff_impl_follow_up(const teff_impl_launch *launch, const void *pointer);

/* The latest of the recently freed blocks around `pointer`, whose memory may have found another use. */
const teff_impl_checked_block *teff_impl_find_freed_block(const void *pointer);

typedef struct {
  char text[176];
} teff_impl_block_name;

/* Such as: the array from TEFF_NEW at main.c:12 (800 bytes of TEFF_DEVICE memory) */
teff_impl_block_name teff_impl_describe_block(const teff_impl_checked_block *block);

typedef struct {
  char text[240];
} teff_impl_obstacle;

/* False if kernels reach the memory. A pointer to nothing passes, as it may be an array's start less an offset. */
bool teff_impl_find_obstacle(const char *call, const void *pointer, teff_impl_obstacle *why);

/* Whether it is to the static memory of a program or library with device sources. */
bool teff_impl_is_open_global(const void *pointer);

/* The launch whose kernel the calling host thread is running, or NULL. */
const teff_impl_launch **teff_impl_current_launch(void);

TEFF_IMPL_END_C

/* The block may be NULL. */
static inline bool teff_impl_block_holds(const teff_impl_checked_block *block, const void *pointer) {
  return block && (uintptr_t)pointer - (uintptr_t)block->base < block->total;
}

static inline const void *teff_impl_argument_word(const teff_impl_argument *argument, size_t offset) {
  const void *word;
  memcpy(&word, (const char *)argument->value + offset, sizeof word);
  return word;
}

static inline bool teff_impl_is_empty_launch(const teff_impl_launch *launch) {
  for (int d = 0; d < launch->rank; d++)
    if (launch->ranges[d].end <= launch->ranges[d].begin) return true;
  return false;
}

#endif
#endif
