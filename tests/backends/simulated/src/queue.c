#include "queue.h"

#include "machine.h"

#include <stdlib.h>

enum { MOST_ENTRIES = 1024 };

typedef struct sim_entry {
  struct sim_entry *next;
  uint64_t serial; /* among all streams */
  sim_work *work;  /* NULL in a wait */
  sim_mark awaited;
} entry;

sim_stream *sim_streams;

sim_stream *sim_open_stream(int device) {
  static uint64_t opened;
  sim_stream *const made = malloc(sizeof *made);
  if (!made) return NULL;
  *made = (sim_stream){.next = sim_streams, .number = ++opened, .device = device};
  return sim_streams = made;
}

static void forget_destroyed(void) {
  for (sim_stream **link = &sim_streams; *link;) {
    sim_stream *const stream = *link;
    if (stream->destroyed && !stream->first) {
      *link = stream->next;
      free(stream);
    } else {
      link = &stream->next;
    }
  }
}

void sim_close_stream(sim_stream *stream) {
  stream->destroyed = true;
  forget_destroyed();
}

simError_t sim_find_stream(sim_stream **stream) {
  static sim_stream *own[SIM_DEVICES];
  if (!*stream) {
    if (!own[sim_current_device]) own[sim_current_device] = sim_open_stream(sim_current_device);
    return (*stream = own[sim_current_device]) ? simSuccess : simErrorMemoryAllocation;
  }
  for (const sim_stream *each = sim_streams; each; each = each->next)
    if (each == *stream && !each->destroyed) return simSuccess;
  return sim_describe(simErrorInvalidResourceHandle, "there is no stream at %p", (void *)*stream);
}

sim_mark sim_end_of(const sim_stream *stream) { return (sim_mark){stream->number, stream->submitted}; }

/* The stream that is yet to reach `mark`, or NULL. */
static sim_stream *short_of(sim_mark mark) {
  for (sim_stream *each = sim_streams; mark.position && each; each = each->next)
    if (each->number == mark.stream) return each->done < mark.position ? each : NULL;
  return NULL;
}

/* Tells whether that is news. */
static bool need(sim_mark mark) {
  sim_stream *const stream = short_of(mark);
  if (!stream || stream->needed >= mark.position) return false;
  stream->needed = mark.position;
  return true;
}

/* Needs what the needed streams are now waiting for. */
static void follow_waits(void) {
  for (bool more = true; more;) {
    more = false;
    for (const sim_stream *each = sim_streams; each; each = each->next)
      if (each->done < each->needed) more |= need(each->first->awaited);
  }
}

/* Mostly the stream whose next entry came last, since the order of submission is the one that hides a missing wait. */
static sim_stream *choose(void) {
  sim_stream *latest = NULL, *any = NULL;
  uint32_t count = 0;
  for (sim_stream *each = sim_streams; each; each = each->next) {
    if (each->done >= each->needed || short_of(each->first->awaited)) continue;
    if (!latest || each->first->serial > latest->first->serial) latest = each;
    if (++count == 1 || sim_random() % count == 0) any = each;
  }
  return count > 1 && sim_random() % 4 == 0 ? any : latest;
}

static void run_first(sim_stream *stream) {
  entry *const first = stream->first;
  stream->first = first->next;
  stream->done++;
  if (first->work) sim_do(first->work);
  sim_drop(first->work);
  free(first);
}

static void run_needed(void) {
  for (;;) {
    follow_waits();
    sim_stream *const stream = choose();
    if (!stream) break;
    run_first(stream);
  }
  forget_destroyed();
}

void sim_reach(sim_mark mark) {
  if (need(mark)) run_needed();
}

void sim_drain(int device) {
  for (sim_stream *each = sim_streams; each; each = each->next)
    if (device == EVERY_DEVICE || each->device == device) each->needed = each->submitted;
  run_needed();
}

simError_t sim_ask(sim_mark mark, int device, bool *asked) {
  if (*asked) sim_reach(mark);
  *asked = true;
  const simError_t fault = sim_take_fault(device);
  return fault || !short_of(mark) ? fault : simErrorNotReady;
}

static simError_t append(sim_stream *stream, sim_work *work, sim_mark awaited) {
  static uint64_t serial;
  entry *const made = malloc(sizeof *made);
  if (!made) return simErrorMemoryAllocation;
  *made = (entry){.serial = ++serial, .work = sim_hold(work), .awaited = awaited};
  *(stream->first ? &stream->last->next : &stream->first) = made;
  stream->last = made;
  stream->asked = false;
  if (++stream->submitted - stream->done > MOST_ENTRIES) sim_reach((sim_mark){stream->number, stream->done + 1});
  return simSuccess;
}

simError_t sim_enqueue(sim_stream *stream, sim_work *work) { return append(stream, work, (sim_mark){0, 0}); }

simError_t sim_enqueue_wait(sim_stream *stream, sim_mark awaited) {
  return short_of(awaited) ? append(stream, NULL, awaited) : simSuccess;
}
