# make CC="teff-cc --teff-managed-heap"     the port, for the backend that is installed
# make LOOPS=loops_openmp CC="cc -fopenmp"    the code as it was
LOOPS = loops
CFLAGS = -std=c11 -O3
OBJECTS = main.o deck.o eos.o mesh.o hydro.o $(LOOPS).o

shock_tube: $(OBJECTS)
	$(CC) $(CFLAGS) $(OBJECTS) -o $@ -lm

$(OBJECTS): $(wildcard *.h)
