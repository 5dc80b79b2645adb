#include "gmap_test_functions.h"

__attribute__((weak)) size_t java_hash_string(const void *key) {
    size_t hash = 0;
    for (const unsigned char *letter = (const unsigned char *)key; *letter; letter++) hash = 31 * hash + *letter;
    return hash;
}
