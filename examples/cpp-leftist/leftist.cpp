// A leftist heap: each node is at least as strong as its children, and its right path is the
// shorter. Both operations are a merge along right paths, which takes O(log n).
#include <memory>
#include <utility>

#include "army.h"

class Leftist {
    struct Node;
    using Tree = std::unique_ptr<Node>;

    struct Node {
        int strength = 0;
        // The length of its right path.
        int rank = 1;
        Tree left, right;
    };

    Tree root;

    static int rank_of(const Tree &tree) { return tree ? tree->rank : 0; }

    static Tree merge(Tree top, Tree other) {
        if (!top) return other;
        if (!other) return top;
        if (top->strength < other->strength) std::swap(top, other);
        top->right = merge(std::move(top->right), std::move(other));
        if (rank_of(top->left) < rank_of(top->right)) std::swap(top->left, top->right);
        top->rank = rank_of(top->right) + 1;
        return top;
    }

public:
    void insert(int strength) {
        Tree soldier = std::make_unique<Node>();
        soldier->strength = strength;
        root = merge(std::move(root), std::move(soldier));
    }

    int remove_max() {
        if (!root) return 0;
        int max = root->strength;
        root = merge(std::move(root->left), std::move(root->right));
        return max;
    }

    bool is_empty() const { return !root; }
};

EXPORT_ARMY(Leftist)
