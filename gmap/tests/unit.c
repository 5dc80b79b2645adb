/* gmap through its C interface. CI runs this under Valgrind. */
#include "gmap.h"

#include <stdint.h>
#include <stdio.h>
#include <string.h>

#define CHECK(condition) check(condition, #condition, __LINE__)

static int checks, failures;
static long live_keys;
static bool copies_fail;

static void check(bool holds, const char *condition, int line) {
    checks++;
    if (!holds) {
        failures++;
        fprintf(stderr, "%s:%d: failed: %s\n", __FILE__, line, condition);
    }
}

static void *copy_number(const void *key) {
    size_t *copy = copies_fail ? NULL : malloc(sizeof *copy);
    if (copy) {
        *copy = *(const size_t *)key;
        live_keys++;
    }
    return copy;
}

static void free_number(void *key) {
    live_keys--;
    free(key);
}

static int compare_numbers(const void *a, const void *b) { return memcmp(a, b, sizeof(size_t)); }
static size_t identity(const void *key) { return *(const size_t *)key; }
static size_t times_1024(const void *key) { return 1024 * identity(key); }
static size_t constant(const void *key) { return key != NULL; }

static gmap *numbers(size_t (*hash)(const void *)) {
    return gmap_create(copy_number, compare_numbers, hash, free_number);
}

static void *value_for(size_t key) { return (void *)(uintptr_t)(key + 1); }

static void add_key(const void *key, void *value, void *sum) {
    *(size_t *)sum += value == value_for(identity(key)) ? identity(key) : 0;
}

static void clear_value(const void *key, void *value, void *map) {
    CHECK(gmap_put(map, key, NULL) == value);
}

static void an_empty_map(void) {
    gmap *map = numbers(identity);
    size_t key = 1, sum = 0;
    CHECK(gmap_size(map) == 0 && !gmap_contains_key(map, &key));
    CHECK(gmap_get(map, &key) == NULL && gmap_remove(map, &key) == NULL);
    gmap_for_each(map, add_key, &sum);
    const void **keys = gmap_keys(map);
    CHECK(sum == 0 && keys != NULL);
    free(keys);
    gmap_destroy(map);
    gmap_destroy(NULL);
    CHECK(gmap_create(copy_number, compare_numbers, NULL, free_number) == NULL);
}

static void keys_are_copied_once_and_values_may_be_null(void) {
    gmap *map = numbers(identity);
    size_t key = 7, same = 7;
    CHECK(gmap_put(map, &key, &same) == NULL);
    key = 8;
    CHECK(gmap_get(map, &same) == &same && !gmap_contains_key(map, &key));
    gmap_for_each(map, clear_value, map);
    CHECK(live_keys == 1 && gmap_contains_key(map, &same) && gmap_get(map, &same) == NULL);
    CHECK(gmap_remove(map, &same) == NULL && live_keys == 0 && gmap_size(map) == 0);
    gmap_destroy(map);
}

static void a_failed_copy_changes_nothing(void) {
    gmap *map = numbers(identity);
    size_t key = 7;
    copies_fail = true;
    CHECK(gmap_error != NULL && gmap_put(map, &key, NULL) == gmap_error);
    copies_fail = false;
    CHECK(gmap_size(map) == 0 && !gmap_contains_key(map, &key));
    gmap_destroy(map);
}

static void growing_and_shrinking(size_t (*hash)(const void *), size_t count) {
    gmap *map = numbers(hash);
    size_t wrong = 0, kept = 0, visited = 0, listed = 0;
    for (size_t key = 0; key < count; key++) wrong += gmap_put(map, &key, value_for(key)) != NULL;
    CHECK(gmap_size(map) == count);
    for (size_t key = 0; key < count; key++) {
        if (key % 10 == 0) kept += key;
        else wrong += gmap_remove(map, &key) != value_for(key);
    }
    for (size_t key = 0; key < count; key++)
        wrong += gmap_get(map, &key) != (key % 10 == 0 ? value_for(key) : NULL);
    gmap_for_each(map, add_key, &visited);
    const void **keys = gmap_keys(map);
    for (size_t index = 0; index < gmap_size(map); index++) listed += identity(keys[index]);
    free(keys);
    CHECK(wrong == 0 && gmap_size(map) == count / 10 && visited == kept && listed == kept);
    gmap_destroy(map);
    CHECK(live_keys == 0);
}

/* A map of the keys below `key_count`, whose callbacks all read it. */
static gmap *watched;
static size_t key_count;
enum callback { COPY, COMPARE, HASH, FREE, VISIT, CALLBACKS };
static size_t readings[CALLBACKS];

static void read_watched(enum callback caller) {
    static bool is_reading;
    if (is_reading) return;
    is_reading = true;
    size_t wrong = gmap_size(watched) != key_count, visited = 0, listed = 0;
    for (size_t key = 0; key < key_count; key++) wrong += gmap_get(watched, &key) != value_for(key);
    gmap_for_each(watched, add_key, &visited);
    const void **keys = gmap_keys(watched);
    for (size_t index = 0; index < gmap_size(watched); index++) listed += identity(keys[index]);
    free(keys);
    CHECK(wrong == 0 && !gmap_contains_key(watched, &key_count));
    CHECK(visited == listed && 2 * listed + key_count == key_count * key_count);
    readings[caller]++;
    is_reading = false;
}

static void *copy_and_read(const void *key) {
    read_watched(COPY);
    return copy_number(key);
}

static int compare_and_read(const void *a, const void *b) {
    read_watched(COMPARE);
    return compare_numbers(a, b);
}

static size_t hash_and_read(const void *key) {
    read_watched(HASH);
    return identity(key) / 2;
}

static void free_and_read(void *key) {
    if (key_count > 0) key_count--;
    free_number(key);
    read_watched(FREE);
}

static void overwrite_and_read(const void *key, void *value, void *map) {
    CHECK(gmap_put(map, key, value) == value);
    read_watched(VISIT);
}

static void every_callback_may_read_the_map(void) {
    watched = gmap_create(copy_and_read, compare_and_read, hash_and_read, free_and_read);
    for (size_t key = 0; key < 20; key_count = ++key)
        CHECK(gmap_put(watched, &key, value_for(key)) == NULL);
    gmap_for_each(watched, overwrite_and_read, watched);
    for (size_t key = 19; key >= 10; key--) CHECK(gmap_remove(watched, &key) == value_for(key));
    key_count = 0;
    gmap_destroy(watched);
    CHECK(readings[COPY] == 20 && readings[FREE] == 20 && readings[VISIT] == 20);
    CHECK(readings[COMPARE] > 0 && readings[HASH] > 0 && live_keys == 0);
}

int main(void) {
    an_empty_map();
    keys_are_copied_once_and_values_may_be_null();
    a_failed_copy_changes_nothing();
    every_callback_may_read_the_map();
    growing_and_shrinking(identity, 50000);
    growing_and_shrinking(times_1024, 50000);
    growing_and_shrinking(constant, 1000);
    printf("%d passed, %d failed\n", checks - failures, failures);
    return failures != 0;
}
