/* A board's map. It plays already, and is slow: replace the list with a better structure. */
#include <stdlib.h>
#include <string.h>

#include "army.h"

struct entry {
    struct entry *next;
    long long value;
    char key[];
};

struct board_map {
    struct entry *first;
};

static struct entry *find(const board_map *map, const char *key) {
    struct entry *entry = map->first;
    while (entry && strcmp(entry->key, key) != 0) entry = entry->next;
    return entry;
}

board_map *map_new(void) { return calloc(1, sizeof(board_map)); }

void map_put(board_map *map, const char *key, long long value) {
    struct entry *entry = find(map, key);
    if (!entry) {
        entry = malloc(sizeof *entry + strlen(key) + 1);
        if (!entry) abort();
        strcpy(entry->key, key);
        entry->next = map->first;
        map->first = entry;
    }
    entry->value = value;
}

bool map_get(board_map *map, const char *key, long long *value) {
    const struct entry *entry = find(map, key);
    if (entry) *value = entry->value;
    return entry != NULL;
}
