// A board's map. It plays already, and is slow: replace the list with a better structure.
#include <string>
#include <vector>

#include "army.h"

class MyMap {
    struct Entry {
        std::string key;
        long long value;
    };
    std::vector<Entry> entries;

    Entry *find(const std::string &key) {
        for (Entry &entry : entries) {
            if (entry.key == key) return &entry;
        }
        return nullptr;
    }

public:
    void put(const std::string &key, long long value) {
        if (Entry *entry = find(key)) entry->value = value;
        else entries.push_back({key, value});
    }

    bool get(const std::string &key, long long *value) {
        const Entry *entry = find(key);
        if (entry) *value = entry->value;
        return entry != nullptr;
    }
};

EXPORT_BOARD(MyMap)
