/* A correct map: chains, in a table that grows and never shrinks. */
#include <stdlib.h>
#include <string.h>

#include "gmap.h"

typedef struct node {
    struct node *next;
    void *key, *value;
} node;

struct _gmap {
    node **chains;
    size_t size, capacity;
    void *(*copy)(const void *);
    int (*compare)(const void *, const void *);
    size_t (*hash)(const void *);
    void (*release)(void *);
};

/* The link that leads to the key's node, or that ends its chain. */
static node **find(const gmap *map, const void *key) {
    node **link = &map->chains[map->hash(key) % map->capacity];
    while (*link && map->compare((*link)->key, key) != 0) link = &(*link)->next;
    return link;
}

static void grow(gmap *map) {
    node **old = map->chains;
    size_t count = map->capacity;
    map->capacity = 2 * count;
    map->chains = calloc(map->capacity, sizeof(node *));
    for (size_t at = 0; at < count; at++) {
        for (node *moved = old[at], *next; moved; moved = next) {
            node **chain = &map->chains[map->hash(moved->key) % map->capacity];
            next = moved->next;
            moved->next = *chain;
            *chain = moved;
        }
    }
    free(old);
}

gmap *gmap_create(void *(*copy)(const void *), int (*compare)(const void *, const void *),
                  size_t (*hash)(const void *), void (*release)(void *)) {
    gmap *map = malloc(sizeof *map);
    if (map) *map = (gmap){calloc(100, sizeof(node *)), 0, 100, copy, compare, hash, release};
    return map;
}

size_t gmap_size(const gmap *map) { return map->size; }

void *gmap_put(gmap *map, const void *key, void *value) {
    if (map->size >= map->capacity) grow(map);
    node **link = find(map, key);
    if (*link) {
        void *old = (*link)->value;
        (*link)->value = value;
        return old;
    }
    node *added = malloc(sizeof(node));
    if (!added) return gmap_error;
    added->key = map->copy(key);
    added->value = value;
    added->next = NULL;
    *link = added;
    map->size++;
    return NULL;
}

void *gmap_get(gmap *map, const void *key) {
    const node *found = *find(map, key);
    return found ? found->value : NULL;
}

bool gmap_contains_key(const gmap *map, const void *key) { return *find(map, key) != NULL; }

void *gmap_remove(gmap *map, const void *key) {
    node **link = find(map, key), *gone = *link;
    if (!gone) return NULL;
    void *value = gone->value;
    *link = gone->next;
    map->release(gone->key);
    free(gone);
    map->size--;
    return value;
}

void gmap_for_each(gmap *map, void (*visit)(const void *, void *, void *), void *argument) {
    for (size_t at = 0; at < map->capacity; at++) {
        for (node *each = map->chains[at]; each; each = each->next) visit(each->key, each->value, argument);
    }
}

const void **gmap_keys(gmap *map) {
    const void **keys = malloc((map->size + 1) * sizeof *keys);
    for (size_t at = 0, count = 0; keys && at < map->capacity; at++) {
        for (node *listed = map->chains[at]; listed; listed = listed->next) keys[count++] = listed->key;
    }
    return keys;
}

void gmap_destroy(gmap *map) {
    if (!map) return;
    for (size_t at = 0; at < map->capacity; at++) {
        for (node *dead = map->chains[at], *next; dead; dead = next) {
            next = dead->next;
            map->release(dead->key);
            free(dead);
        }
    }
    free(map->chains);
    free(map);
}
