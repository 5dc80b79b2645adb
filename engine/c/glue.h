/* What the glue's own files share. docs/sealed.md has the interface that they export. */
#include <stddef.h>
#include <stdint.h>

#include "army.h"

#define EXPORT(name) __attribute__((export_name("army_api_" #name)))

/* What a freed block and a new one are filled with, while the allocator is guarded. */
enum { FREED = 0xdd, UNSET = 0xab };

extern bool glue_is_guarded;
/* What time() and the system's chance start from. */
extern uint64_t glue_seed;

/* Runs the static constructors, once. */
void glue_start(void);
/* Ends the call. `what` reads on from the plugin's name, and `file` may be null. */
_Noreturn void glue_fault(const char *what, const char *detail, const char *file, unsigned line);
/* Looks over some blocks for damage, and over an answer for a sign of where it was read. */
void glue_inspect(uint32_t answer);

/* The allocator underneath, which the engine's own blocks come from. */
void *__real_malloc(size_t size);
void *__real_calloc(size_t count, size_t size);

static inline void glue_after_call(uint32_t answer) {
    if (glue_is_guarded) glue_inspect(answer);
}

static inline uint64_t glue_lend(const void *start, size_t length) {
    return (uint64_t)(uintptr_t)start << 32 | length;
}
