CFLAGS = -O2 -std=c11 -Wall -Wextra -Wpedantic -Wstrict-prototypes -Werror -MMD

ball: ball.o io.o
	teff-cc $^ -o $@

ball.o: ball.c
	teff-cc $(CFLAGS) -c $<

io.o: io.c
	$(CC) $(CFLAGS) $(shell pkg-config --cflags teff) -c $<

host_only: host_only.c
	$(CC) $(CFLAGS) $< $(shell pkg-config --cflags --libs teff) -o $@

-include *.d
