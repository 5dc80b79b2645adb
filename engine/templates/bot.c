/* A Blotto bot. It plays already, and is easy to beat. */
#include <stdlib.h>

#include "army.h"

struct blotto_bot {
    const blotto_rules *rules;
};

blotto_bot *bot_new(const blotto_rules *rules, unsigned long long seed) {
    /* Take all chance from the seed, so that a match can be played again. */
    srand((unsigned)seed);
    blotto_bot *bot = malloc(sizeof *bot);
    if (bot) bot->rules = rules;
    return bot;
}

/* Spreads its units evenly, and drops the rest on a random battlefield. */
void bot_allocate(blotto_bot *bot, int *units) {
    int battlefields = bot->rules->battlefields;
    for (int at = 0; at < battlefields; at++) units[at] = bot->rules->units / battlefields;
    units[rand() % battlefields] += bot->rules->units % battlefields;
}

/* Called after each round. Learn from the opponent here. */
void bot_observe(blotto_bot *bot, const int *mine, const int *theirs) {
    (void)bot, (void)mine, (void)theirs;
}
