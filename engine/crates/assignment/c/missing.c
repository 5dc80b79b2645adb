/* So that a function which is not written costs only its own checks. */
#include <unistd.h>

#define MISSING(name) \
    __attribute__((weak)) void name(void) { _exit(95); }

__attribute__((weak)) char *gmap_error = "error";

MISSING(gmap_size)
MISSING(gmap_put)
MISSING(gmap_get)
MISSING(gmap_contains_key)
MISSING(gmap_remove)
MISSING(gmap_for_each)
MISSING(gmap_keys)
MISSING(gmap_destroy)
