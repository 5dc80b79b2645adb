CC = gcc
CFLAGS = -std=c17 -Wall -pedantic -Werror -g3

Blotto: blotto.o gmap.o string_key.o
	$(CC) $(CFLAGS) -o $@ $^

GmapUnit: gmap_unit.o gmap.o gmap_test_functions.o string_key.o
	$(CC) $(CFLAGS) -o $@ $^
