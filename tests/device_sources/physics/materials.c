#include "materials.h"

#include <string.h>

struct material materials[3] = {{"air", 1, 0}, {"steel", 8, 0}, {"slag", 3, 0}};
static const double weights[4] = {1, 10, 100, 1000};

static struct material *material_for(int i) { return &materials[i % 2]; }

void fill_zone(struct zone *zone, int i) {
  *zone = (struct zone){material_for(i), weights + i % 4, weights + 4, i % 2 ? "solid" : "gas"};
}

double zone_density(const struct zone *zone) { return zone->material->density; }
double zone_place(const struct zone *zone) {
  return 10.0 * (zone->material == &materials[1]) + (double)(zone->material - materials);
}

double zone_weight(const struct zone *zone) {
  double sum = 0;
  for (const double *weight = zone->first; weight != zone->end; weight++) sum += *weight;
  return sum;
}

double zone_letters(const struct zone *zone) {
  return (double)(10 * strlen(zone->material->name) + strlen(zone->state));
}

struct zone empty_zone = {.material = &materials[0], .state = "void"};

void clear(struct zone *zone) { *zone = empty_zone; }

void melt(struct zone *zone) {
#pragma omp atomic
  zone->material->uses++;
  zone->material = &materials[2];
  zone->state = "molten";
}
