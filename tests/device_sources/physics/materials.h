/* Zones on the heap, which point into tables of globals. */
#ifndef PHYSICS_MATERIALS_H
#define PHYSICS_MATERIALS_H

struct material {
  const char *name;
  double density;
  int uses;
};

struct zone {
  struct material *material;
  const double *first, *end; /* of its weights */
  const char *state;
};

extern struct material materials[3];

void fill_zone(struct zone *zone, int i);

double zone_density(const struct zone *zone);
double zone_place(const struct zone *zone);
double zone_weight(const struct zone *zone);
double zone_letters(const struct zone *zone);
void clear(struct zone *zone);
void melt(struct zone *zone);

#endif
