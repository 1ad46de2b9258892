/* The search without Python: reads "own taken" lines and prints their scores. Arguments: the two books. */
#define SEARCH_ONLY
#include "_native.c"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

static Book read_book(const char *name) {
    FILE *file = fopen(name, "rb");
    if (!file || fseek(file, 0, SEEK_END)) abort();
    size_t size = (size_t)ftell(file);
    uint8_t *records = malloc(size);
    rewind(file);
    if (!records || fread(records, 1, size, file) != size) abort();
    fclose(file);
    return (Book){records, size / RECORD_BYTES};
}

int main(int count, char **names) {
    static uint64_t table[1 << TABLE_BITS];
    static const uint8_t never = 0;
    static Search s = {.table = table, .cancelled = &never};
    if (count != 3) return 2;
    s.opening = read_book(names[1]);
    s.book = read_book(names[2]);
    for (Cells own, taken; scanf("%" SCNu64 "%" SCNu64, &own, &taken) == 2;)
        printf("%d\n", score_between(&s, own, taken, -21, 21));
    return 0;
}
