test_plugins::army_of_piles! { new: Clone::clone, is_empty: |_| false }
