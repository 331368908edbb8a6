/* Structs whose layout, or way of being passed, differs between targets. */
#ifndef PHYSICS_LAYOUTS_H
#define PHYSICS_LAYOUTS_H

struct __attribute__((packed)) wire {
  char tag;
  double value;
  short count;
};

struct record {
  char kind;
  unsigned alive : 1, species : 5;
  int charge : 4;
  long double history; /* for host code alone */
  union {
    float real;
    unsigned bits;
  };
  struct wire wire;
  _Alignas(32) long last;
};

void advance_record(struct record *r);

/* On x86-64 these travel in one SSE register, in two kinds of register, in three bytes of one, and in memory. */
struct pair {
  float x, y;
};
struct mixed {
  int count;
  double mean;
};
struct colour {
  unsigned char r, g, b;
};
struct tensor {
  double t[3][3];
};

struct pair swapped(struct pair p);
struct mixed with_sample(struct mixed m, double x);
struct colour rotated(struct colour c);
struct tensor transposed(struct tensor a);

#endif
