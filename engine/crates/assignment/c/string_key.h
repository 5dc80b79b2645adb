/* Stands in for the course's file of this name: the key functions for strings. */
#ifndef STRING_KEY_H
#define STRING_KEY_H

#include <stdlib.h>

size_t hash29(const void *key);
void *duplicate(const void *key);
int compare_keys(const void *first, const void *second);

#endif
