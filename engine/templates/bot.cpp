// A Blotto bot. It plays already, and is easy to beat.
#include <random>

#include "army.h"

class MyBot {
    blotto_rules rules;
    // Take all chance from these, so that a match can be played again.
    std::mt19937_64 dice;

public:
    MyBot(const blotto_rules &given, unsigned long long seed) : rules(given), dice(seed) {}

    // Spreads its units evenly, and drops the rest on a random battlefield.
    void allocate(int *units) {
        for (int at = 0; at < rules.battlefields; at++) units[at] = rules.units / rules.battlefields;
        units[dice() % rules.battlefields] += rules.units % rules.battlefields;
    }

    // Called after each round. Learn from the opponent here.
    void observe(const int * /* mine */, const int * /* theirs */) {}
};

EXPORT_BOT(MyBot)
