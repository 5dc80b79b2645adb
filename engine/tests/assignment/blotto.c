/* A correct scorer. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "gmap.h"
#include "string_key.h"

static void free_units(const void *id, void *units, void *unused) {
    (void)id, (void)unused;
    free(units);
}

static bool read_players(gmap *players, int battlefields) {
    char id[32];
    int next;
    while ((next = getchar()) != '\n' && next != EOF) {
        ungetc(next, stdin);
        if (scanf("%31[^,\n]", id) != 1) return false;
        int *units = calloc(battlefields, sizeof *units);
        free(gmap_put(players, id, units));
        for (int at = 0; at < battlefields; at++) {
            if (scanf(",%d", &units[at]) != 1) return false;
        }
        if (getchar() != '\n') return false;
    }
    return true;
}

static const int *units_of(gmap *players, const char *id) { return gmap_get(players, id); }

static bool play(gmap *players, int battlefields, char **values) {
    char ids[2][32];
    while (scanf("%31s %31s", ids[0], ids[1]) == 2) {
        const int *first = units_of(players, ids[0]), *second = units_of(players, ids[1]);
        if (!first || !second) return false;
        double points[2] = {0, 0};
        for (int at = 0; at < battlefields; at++) {
            double share = first[at] == second[at] ? 0.5 : first[at] > second[at];
            points[0] += share * atoi(values[at]);
            points[1] += (1 - share) * atoi(values[at]);
        }
        int winner = points[1] > points[0];
        printf("%s %.1f - %s %.1f\n", ids[winner], points[winner], ids[!winner], points[!winner]);
    }
    return true;
}

int main(int count, char **arguments) {
    gmap *players = gmap_create(duplicate, compare_keys, hash29, free);
    bool is_valid = count > 1 && read_players(players, count - 1) && play(players, count - 1, arguments + 1);
    gmap_for_each(players, free_units, NULL);
    gmap_destroy(players);
    return !is_valid;
}
