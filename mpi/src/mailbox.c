#define _POSIX_C_SOURCE 200809L
#include "mailbox.h"

#include <string.h>
#include <sys/statvfs.h>

/* Cache lines are fetched in pairs. On a node of many ranks a mailbox has fewer slots, to keep a rank's memory small.
 */
enum { LINES = 128, FEWEST_SLOTS = 2, MOST_SLOTS = 8, RANK_BYTES = 512 * 1024, SPARE_BYTES = 1 << 20 };

typedef struct {
  _Alignas(LINES) _Atomic uint64_t stamp; /* one more than the header's number */
  uint64_t bytes;
  char header[MAILBOX_BYTES];
} slot;

/* The counts are of headers from the first. */
struct mpi_mailbox {
  _Alignas(LINES) _Atomic uint64_t taken;    /* by the reader */
  _Alignas(LINES) _Atomic uint64_t diverted; /* up to the last that was */
  _Alignas(LINES) uint64_t seen_taken;       /* by the writer, which looks again only when it must */
  slot slots[];
};

static MPI_Win window = MPI_WIN_NULL;
static mpi_wire *served;
static uint64_t slot_mask;

static size_t box_bytes(uint64_t slots) { return sizeof(mpi_mailbox) + slots * sizeof(slot); }

/* A rank's memory has its two mailboxes from each rank. Every process maps it at the same offset in a page. */
static mpi_mailbox *find_box(int reader, int writer, mpi_deed deed) {
  MPI_Aint bytes = 0;
  int unit = 0;
  char *memory = NULL;
  MPI_Win_shared_query(window, reader, &bytes, &unit, (void *)&memory);
  memory += -(uintptr_t)memory % LINES;
  return (mpi_mailbox *)(memory + (2 * (size_t)writer + deed) * box_bytes(slot_mask + 1));
}

/* Open MPI hangs if it cannot make a window's file. Half of the room is left to MPI's own files, which are sparse. */
static bool has_room(MPI_Comm node, uint64_t bytes) {
  struct statvfs folder;
  int room =
      statvfs("/dev/shm", &folder) == 0 && (uint64_t)folder.f_bavail * folder.f_frsize / 2 >= bytes + SPARE_BYTES;
  return MPI_Allreduce(MPI_IN_PLACE, &room, 1, MPI_INT, MPI_MIN, node) == MPI_SUCCESS && room;
}

void teff_impl_mpi_open_mailboxes(mpi_wire *wire, MPI_Comm node) {
  int me = 0, size = 0;
  MPI_Comm_rank(node, &me);
  MPI_Comm_size(node, &size);
  if (size == 1) return;
  uint64_t slots = MOST_SLOTS;
  while (slots > FEWEST_SLOTS && 2 * (size_t)size * slots * sizeof(slot) > RANK_BYTES) slots /= 2;
  const size_t bytes = 2 * (size_t)size * box_bytes(slots) + LINES;
  if (!has_room(node, (uint64_t)size * bytes)) return;
  void *memory = NULL;
  MPI_Win made = MPI_WIN_NULL;
  int failed = MPI_Win_allocate_shared((MPI_Aint)bytes, 1, MPI_INFO_NULL, node, (void *)&memory, &made) != MPI_SUCCESS;
  if (!failed) memset(memory, 0, bytes);
  /* This also keeps every writer back until all have cleared their memory. */
  if (MPI_Allreduce(MPI_IN_PLACE, &failed, 1, MPI_INT, MPI_MAX, node) || failed) return;
  window = made;
  served = wire;
  slot_mask = slots - 1;
  for (int other = 0; other < size; other++) {
    mpi_link *const link = &wire->links[teff_impl_mpi_translate(node, other, wire->comm)];
    for (mpi_deed deed = DEED_SEND; deed <= DEED_RECEIVE; deed++) {
      link->mail[deed].inbox = find_box(me, other, deed);
      link->mail[deed].outbox = find_box(other, me, deed);
    }
  }
}

void teff_impl_mpi_close_mailboxes(void) {
  if (!served) return;
  for (int rank = 0; rank < served->size; rank++) memset(served->links[rank].mail, 0, sizeof served->links[rank].mail);
  served = NULL;
  MPI_Win_free(&window);
}

bool teff_impl_mpi_deposit(mpi_mailbox *box, uint64_t number, const void *header, size_t bytes) {
  if (number - box->seen_taken > slot_mask) box->seen_taken = atomic_load_explicit(&box->taken, memory_order_acquire);
  if (number - box->seen_taken > slot_mask) {
    atomic_store_explicit(&box->diverted, number + 1, memory_order_release);
    return false;
  }
  slot *const s = &box->slots[number & slot_mask];
  memcpy(s->header, header, bytes);
  s->bytes = bytes;
  atomic_store_explicit(&s->stamp, number + 1, memory_order_release);
  return true;
}

mpi_mail teff_impl_mpi_collect(mpi_mailbox *box, uint64_t number, void *header) {
  /* In this order, or a later header's diversion could be taken for this one's. */
  const bool passed = atomic_load_explicit(&box->diverted, memory_order_acquire) > number;
  const slot *const s = &box->slots[number & slot_mask];
  const bool here = atomic_load_explicit(&s->stamp, memory_order_acquire) == number + 1;
  if (!here && !passed) return MAIL_NOT_YET;
  if (here) memcpy(header, s->header, s->bytes);
  atomic_store_explicit(&box->taken, number + 1, memory_order_release);
  return here ? MAIL_COLLECTED : MAIL_DIVERTED;
}

void teff_impl_mpi_prefetch_mail(const mpi_mailbox *box, uint64_t number) {
  __builtin_prefetch(&box->slots[number & slot_mask]);
}
