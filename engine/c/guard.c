/* The allocator. For the checks of answers it fences each block and keeps freed ones for a while,
 * and otherwise it is the C library's own, so that no count depends on it. */
#include <string.h>

#include "glue.h"

void __real_free(void *block);
void *__real_realloc(void *block, size_t size);

enum {
    FENCE = 0xfd,
    FENCE_BYTES = 16,
    /* Only so much of a block is filled, since filling costs fuel. */
    FILLED_BYTES = 1024,
    KEPT_BLOCKS = 256,
    KEPT_BYTES = 16 << 20,
    BLOCKS_A_CALL = 8,
};

static const uint32_t LIVE = 0x4c495645, DEAD = 0x44454144;

/* It comes before each block, and a fence comes after. */
typedef struct header {
    struct header *older, *newer;
    size_t size;
    uint32_t state;
    uint8_t fence[FENCE_BYTES];
} header;

bool glue_is_guarded;
/* A ring of the live blocks, and the next of them to be looked at. */
static header ring = {&ring, &ring, 0, 0, {0}}, *cursor = &ring;
static header *kept[KEPT_BLOCKS];
static size_t kept_from, kept_to, kept_bytes;

EXPORT(guard) void glue_guard(void) { glue_is_guarded = true; }

static size_t least(size_t a, size_t b) { return a < b ? a : b; }

static bool is_all(const void *start, uint8_t byte, size_t length) {
    const uint8_t *bytes = start;
    while (length && bytes[length - 1] == byte) length--;
    return length == 0;
}

static void check_live(const header *block) {
    if (!is_all(block->fence, FENCE, FENCE_BYTES))
        glue_fault("wrote before the start of a block", "", NULL, 0);
    if (!is_all((const uint8_t *)(block + 1) + block->size, FENCE, FENCE_BYTES))
        glue_fault("wrote past the end of a block", ": check the size that it asks for", NULL, 0);
}

static void check_kept(const header *block) {
    if (!is_all(block + 1, FREED, least(block->size, FILLED_BYTES)))
        glue_fault("wrote to a block after it was freed", "", NULL, 0);
}

static header *header_of(void *start) {
    header *block = (header *)start - 1;
    if (block->state == DEAD) glue_fault("freed a block twice", "", NULL, 0);
    if (block->state != LIVE) glue_fault("freed something that is not a block", "", NULL, 0);
    check_live(block);
    return block;
}

void glue_inspect(uint32_t answer) {
    if (answer == FREED * 0x01010101u) glue_fault("read a block after it was freed", "", NULL, 0);
    if (answer == FENCE * 0x01010101u) glue_fault("read outside a block", "", NULL, 0);
    if (answer == UNSET * 0x01010101u) glue_fault("read memory that it had never set", "", NULL, 0);
    const header *recent = ring.older;
    for (size_t step = 1; step <= BLOCKS_A_CALL; step++) {
        if (recent != &ring) check_live(recent), recent = recent->older;
        if ((cursor = cursor->older) != &ring) check_live(cursor);
        if (step <= 3 && step <= kept_to - kept_from) check_kept(kept[(kept_to - step) % KEPT_BLOCKS]);
    }
}

__attribute__((noinline)) static void *guarded_malloc(size_t size) {
    header *block = size > SIZE_MAX / 2 ? NULL : __real_malloc(sizeof *block + size + FENCE_BYTES);
    if (!block) return NULL;
    *block = (header){ring.older, &ring, size, LIVE, {0}};
    ring.older = ring.older->newer = block;
    memset(block->fence, FENCE, FENCE_BYTES);
    memset(block + 1, UNSET, least(size, FILLED_BYTES));
    memset((uint8_t *)(block + 1) + size, FENCE, FENCE_BYTES);
    return block + 1;
}

__attribute__((noinline)) static void guarded_free(void *start) {
    header *block = header_of(start);
    if (cursor == block) cursor = block->newer;
    block->older->newer = block->newer;
    block->newer->older = block->older;
    block->state = DEAD;
    memset(start, FREED, least(block->size, FILLED_BYTES));
    while (kept_to - kept_from == KEPT_BLOCKS || kept_bytes > KEPT_BYTES) {
        header *oldest = kept[kept_from++ % KEPT_BLOCKS];
        check_kept(oldest);
        kept_bytes -= oldest->size;
        __real_free(oldest);
    }
    kept[kept_to++ % KEPT_BLOCKS] = block;
    kept_bytes += block->size;
}

void *__wrap_malloc(size_t size) {
    return glue_is_guarded ? guarded_malloc(size) : __real_malloc(size);
}

void __wrap_free(void *start) {
    if (glue_is_guarded && start) guarded_free(start);
    else __real_free(start);
}

void *__wrap_calloc(size_t count, size_t size) {
    if (!glue_is_guarded) return __real_calloc(count, size);
    void *start = __builtin_mul_overflow(count, size, &size) ? NULL : guarded_malloc(size);
    return start ? memset(start, 0, size) : NULL;
}

/* A guarded block always moves, so that a pointer into the old one shows. */
void *__wrap_realloc(void *old, size_t size) {
    if (!glue_is_guarded) return __real_realloc(old, size);
    void *start = guarded_malloc(size);
    if (start && old) {
        memcpy(start, old, least(header_of(old)->size, size));
        guarded_free(old);
    }
    return start;
}

/* No instruction in a module needs more alignment than malloc gives. */
void *__wrap_aligned_alloc(size_t alignment, size_t size) {
    (void)alignment;
    return __wrap_malloc(size);
}

int __wrap_posix_memalign(void **start, size_t alignment, size_t size) {
    return !(*start = __wrap_aligned_alloc(alignment, size));
}
