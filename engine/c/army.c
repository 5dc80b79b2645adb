/* An army, from three of the author's queues. */
#include "glue.h"

typedef struct {
    army_queue *queues[3];
    int squad[3];
} army;

EXPORT(army_new) army *glue_army_new(uint32_t max_strength) {
    (void)max_strength;
    glue_start();
    army *made = __real_malloc(sizeof *made);
    for (int kind = 0; kind < 3; kind++) made->queues[kind] = queue_new();
    return made;
}

EXPORT(army_insert) void glue_army_insert(army *own, int man, int elf, int dwarf) {
    if (man) queue_insert(own->queues[0], man);
    if (elf) queue_insert(own->queues[1], elf);
    if (dwarf) queue_insert(own->queues[2], dwarf);
    glue_after_call(0);
}

EXPORT(army_remove_max) int *glue_army_remove_max(army *own) {
    for (int kind = 0; kind < 3; kind++) {
        own->squad[kind] = queue_remove_max(own->queues[kind]);
        glue_after_call((uint32_t)own->squad[kind]);
    }
    return own->squad;
}

EXPORT(army_is_empty) bool glue_army_is_empty(const army *own) {
    return queue_is_empty(own->queues[0]) && queue_is_empty(own->queues[1]) &&
           queue_is_empty(own->queues[2]);
}
