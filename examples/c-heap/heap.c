/* A ternary heap in an array: no soldier is stronger than its parent.
 * The children of place i are at 3i + 1, 3i + 2 and 3i + 3. */
#include <stdlib.h>

#include "army.h"

enum { CHILDREN = 3 };

struct army_queue {
    int *heap;
    int length, capacity;
};

static int parent_of(int place) { return (place - 1) / CHILDREN; }

/* -1 if it has no child. */
static int strongest_child(const army_queue *queue, int place) {
    int first = CHILDREN * place + 1, best = first < queue->length ? first : -1;
    for (int child = first + 1; child < first + CHILDREN && child < queue->length; child++) {
        if (queue->heap[child] > queue->heap[best]) best = child;
    }
    return best;
}

army_queue *queue_new(void) { return calloc(1, sizeof(army_queue)); }

/* Weaker parents move down until the newcomer's place is found. */
void queue_insert(army_queue *queue, int strength) {
    if (queue->length == queue->capacity) {
        queue->capacity = queue->capacity ? 2 * queue->capacity : 16;
        queue->heap = realloc(queue->heap, queue->capacity * sizeof *queue->heap);
    }
    int place = queue->length++;
    for (; place > 0 && queue->heap[parent_of(place)] < strength; place = parent_of(place)) {
        queue->heap[place] = queue->heap[parent_of(place)];
    }
    queue->heap[place] = strength;
}

/* The last soldier takes the root's place, and sinks below its stronger children. */
int queue_remove_max(army_queue *queue) {
    if (queue->length == 0) return 0;
    int max = queue->heap[0], last = queue->heap[--queue->length], place = 0, child;
    while ((child = strongest_child(queue, place)) >= 0 && queue->heap[child] > last) {
        queue->heap[place] = queue->heap[child];
        place = child;
    }
    queue->heap[place] = last;
    return max;
}

bool queue_is_empty(const army_queue *queue) { return queue->length == 0; }
