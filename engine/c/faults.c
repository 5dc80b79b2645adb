/* The ways in which C and C++ stop, each put into words for the engine to read. */
#include <string.h>

#include "glue.h"

static char report[1000];
static size_t length;
static bool missed_a_catch;

/* The linker is given catches.c only if the author's code has a `catch`. */
extern const bool glue_has_catch __attribute__((weak));

static void say(const char *words) {
    while (*words && length < sizeof report) report[length++] = *words++;
}

static void say_number(unsigned number) {
    if (number >= 10) say_number(number / 10);
    say((char[]){(char)('0' + number % 10), '\0'});
}

_Noreturn void glue_fault(const char *what, const char *detail, const char *file, unsigned line) {
    length = 0;
    say(what);
    say(detail);
    if (file) {
        say(", at ");
        say(strncmp(file, "./", 2) == 0 ? file + 2 : file);
        say(":");
        say_number(line);
    }
    __builtin_trap();
}

EXPORT(last_panic) uint64_t glue_last_fault(void) { return glue_lend(report, length); }

EXPORT(missed_a_catch) bool glue_missed_a_catch(void) { return missed_a_catch; }

/* Each of the compiler's own checks passes one of these first. */
typedef struct {
    const char *file;
    unsigned line;
} place;

void __ubsan_handle_type_mismatch_v1_abort(const place *at, uintptr_t pointer) {
    (void)pointer;
    glue_fault("followed a null pointer", "", at->file, at->line);
}

void __ubsan_handle_out_of_bounds_abort(const place *at, uintptr_t index) {
    (void)index;
    glue_fault("used an index outside its array", "", at->file, at->line);
}

void __ubsan_handle_missing_return(const place *at) {
    glue_fault("reached the end of a function that must return a value", "", at->file, at->line);
}

_Noreturn void __assert_fail(const char *claim, const char *file, int line, const char *function) {
    (void)function;
    glue_fault("failed the assertion ", claim, file, line);
}

void *__cxa_allocate_exception(size_t size) { return __real_malloc(size); }

void __cxa_free_exception(void *exception) { (void)exception; }

/* The second word of a type_info is its mangled name, such as St12out_of_range. */
_Noreturn void __cxa_throw(void *exception, const char *const *type, void (*destroy)(void *)) {
    (void)exception, (void)destroy;
    const char *name = type[1] + (strncmp(type[1], "St", 2) == 0 ? 2 : 0);
    const char *word = name + strspn(name, "0123456789");
    missed_a_catch = &glue_has_catch != NULL;
    if (missed_a_catch) glue_fault("threw an exception, which a sealed plugin cannot catch", "", NULL, 0);
    glue_fault(word > name ? "threw an exception: " : "threw an exception", word > name ? word : "", NULL, 0);
}

_Noreturn void __cxa_rethrow(void) { glue_fault("threw an exception", "", NULL, 0); }
