/* Stands in for the course's file of this name, with the one function that a Blotto may want. */
#ifndef GMAP_TEST_FUNCTIONS_H
#define GMAP_TEST_FUNCTIONS_H

#include <stdio.h>
#include <stdlib.h>

#include "gmap.h"

size_t java_hash_string(const void *key);

#endif
