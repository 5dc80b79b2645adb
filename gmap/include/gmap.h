/* gmap: a hash map from any keys to any values.
 *
 * The map keeps its own copy of each key. Values stay the caller's, and may be NULL.
 * Times assume that the four key functions take O(1), and n is the number of entries. */
#ifndef GMAP_H
#define GMAP_H

#include <stdbool.h>
#include <stdlib.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct _gmap gmap;

/* What gmap_put returns when it cannot allocate. Compare the pointer, not the text. */
extern char *gmap_error;

/* An empty map, or NULL if a function is NULL or there is no memory. O(1).
 * `compare` returns 0 for equal keys, and equal keys must have equal hashes.
 * The four functions may read the map, but must not change it. `copy` sees it without the new key,
 * and `free_key` without the key that it is given, or empty during gmap_destroy. */
gmap *gmap_create(void *(*copy)(const void *), int (*compare)(const void *, const void *),
                  size_t (*hash)(const void *), void (*free_key)(void *));

/* The number of entries. O(1). */
size_t gmap_size(const gmap *map);

/* Gives `key` a value, and returns the one that it had, or NULL. If there is no memory, it returns
 * gmap_error and changes nothing. Expected O(1), amortised; at worst O(n). */
void *gmap_put(gmap *map, const void *key, void *value);

/* The value of `key`, or NULL. Expected O(1); at worst O(n). */
void *gmap_get(gmap *map, const void *key);

/* Whether `key` is there, which tells a NULL value from none. Expected O(1); at worst O(n). */
bool gmap_contains_key(const gmap *map, const void *key);

/* Frees the map's copy of `key` and returns its value, or NULL. Expected O(1); at worst O(n). */
void *gmap_remove(gmap *map, const void *key);

/* Calls `visit` with each key, its value and `argument`, in no fixed order. `visit` may read the
 * map and overwrite values, but must not add or remove keys. O(n). */
void gmap_for_each(gmap *map, void (*visit)(const void *, void *, void *), void *argument);

/* A new array of the map's own keys, gmap_size long, or NULL if there is no memory. Release the
 * array with free, but not the keys, which last until they are removed. O(n). */
const void **gmap_keys(gmap *map);

/* Frees the map and its keys, but not its values. It does nothing with NULL. O(n). */
void gmap_destroy(gmap *map);

#ifdef __cplusplus
}
#endif

#endif
