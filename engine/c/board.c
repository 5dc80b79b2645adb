/* A board, from the author's map and a plain grid. */
#include <string.h>

#include "glue.h"

void __real_free(void *block);

typedef struct {
    char *land;
    uint32_t length, capacity;
} cell;

typedef struct {
    board_map *map;
    long long value;
    int64_t size;
    cell *cells;
} board;

static cell *cell_at(const board *own, int64_t row, int64_t column) {
    row %= own->size;
    column %= own->size;
    if (row < 0) row += own->size;
    if (column < 0) column += own->size;
    return &own->cells[row * own->size + column];
}

EXPORT(board_new) board *glue_board_new(uint32_t size) {
    glue_start();
    board *made = __real_malloc(sizeof *made);
    *made = (board){map_new(), 0, size, __real_calloc(size * size, sizeof(cell))};
    return made;
}

EXPORT(board_layout_get) uint64_t glue_layout_get(const board *own, int64_t row, int64_t column) {
    const cell *at = cell_at(own, row, column);
    return glue_lend(at->land, at->length);
}

EXPORT(board_layout_replace)
void glue_layout_replace(const board *own, int64_t row, int64_t column, const char *land,
                         uint32_t length) {
    cell *at = cell_at(own, row, column);
    if (length > at->capacity) {
        __real_free(at->land);
        at->land = __real_malloc(at->capacity = length + 8);
    }
    memcpy(at->land, land, at->length = length);
}

/* The engine's room is always longer than what it puts there, so a key can be ended in place. */
EXPORT(board_map_get) long long *glue_map_get(board *own, char *key, uint32_t length) {
    key[length] = '\0';
    bool is_there = map_get(own->map, key, &own->value);
    glue_after_call(0);
    return is_there ? &own->value : NULL;
}

EXPORT(board_map_put) void glue_map_put(board *own, char *key, uint32_t length, long long value) {
    key[length] = '\0';
    map_put(own->map, key, value);
    glue_after_call(0);
}
