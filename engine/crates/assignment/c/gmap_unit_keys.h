/* Keys and values that are made from numbers. */
#define HELPER __attribute__((unused)) static

enum { MOST_KEYS = 8192, KEY_BYTES = 16 };
/* A lent key is in one buffer, which the next call writes over. Binary keys start with a zero byte,
 * end in bytes that do not count, and are not freed by a plain `free`. */
enum { STRINGS, LENT_STRINGS, BINARY };
enum { GOOD_HASH, FOUR_HASHES, ONE_HASH };

static unsigned key_kind, hash_kind;
static char key_texts[MOST_KEYS][KEY_BYTES], value_cells[MOST_KEYS];

HELPER unsigned long long mix(unsigned long long bits) {
    bits = (bits + 1) * 0x9e3779b97f4a7c15ull;
    bits = (bits ^ bits >> 29) * 0xbf58476d1ce4e5b9ull;
    return bits ^ bits >> 32;
}

HELPER const void *key(unsigned number) {
    static unsigned char noise;
    char *text = key_texts[key_kind == LENT_STRINGS ? 0 : number], *digit = text + 7;
    text[0] = key_kind == BINARY ? '\0' : 'k';
    for (; digit > text; number /= 10) *digit-- = (char)('0' + number % 10);
    text[9] = (char)(key_kind == BINARY ? noise++ % 100 : 0);
    return text;
}

HELPER unsigned number_in(const void *text) {
    unsigned number = 0;
    for (int at = 1; at < 8; at++) number = 10 * number + (unsigned)(((const char *)text)[at] - '0');
    return number;
}

/* Value 0 is NULL. */
HELPER void *value(unsigned number) { return number ? &value_cells[number] : NULL; }

HELPER unsigned number_of(const void *cell) {
    size_t offset = (size_t)cell - (size_t)value_cells;
    return !cell ? 0 : offset < MOST_KEYS ? (unsigned)offset : MOST_KEYS;
}

HELPER void *copy_key(const void *text) {
    size_t offset = key_kind == BINARY ? 16 : 0;
    char *block = (char *)malloc(offset + KEY_BYTES);
    if (!block) abort();
    memset(block, 0, offset);
    return memcpy(block + offset, text, KEY_BYTES);
}

HELPER void free_key(void *text) { free((char *)text - (key_kind == BINARY ? 16 : 0)); }

HELPER int order_keys(const void *a, const void *b) { return (int)(number_in(a) - number_in(b)); }

HELPER size_t hash_key(const void *text) {
    unsigned number = number_in(text);
    return (size_t)mix(hash_kind == GOOD_HASH ? number : hash_kind == FOUR_HASHES ? number % 4 : 0);
}

HELPER gmap *new_map(unsigned keys, unsigned hash) {
    key_kind = keys;
    hash_kind = hash;
    return gmap_create(copy_key, order_keys, hash_key, free_key);
}

/* These two sums are the same in any order, and differ if an entry is missed or seen twice. */
HELPER void add_entry(const void *text, void *cell, void *sum) {
    *(unsigned long long *)sum += mix((unsigned long long)number_in(text) * MOST_KEYS + number_of(cell));
}

HELPER unsigned long long sum_of_keys(const void **keys, size_t count) {
    unsigned long long sum = 0;
    while (count--) sum += mix(number_in(keys[count]));
    return sum;
}
