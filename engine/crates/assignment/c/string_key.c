/* Each is weak, so that a student's own function of the same name takes its place. */
#include "string_key.h"

#include <string.h>

__attribute__((weak)) char *gmap_error = (char *)"error";

__attribute__((weak)) size_t hash29(const void *key) {
    size_t hash = 0;
    for (const unsigned char *letter = (const unsigned char *)key; *letter; letter++) hash = 29 * hash + *letter;
    return hash;
}

__attribute__((weak)) void *duplicate(const void *key) {
    size_t bytes = strlen((const char *)key) + 1;
    void *copy = malloc(bytes);
    return copy ? memcpy(copy, key, bytes) : NULL;
}

__attribute__((weak)) int compare_keys(const void *first, const void *second) {
    return strcmp((const char *)first, (const char *)second);
}
