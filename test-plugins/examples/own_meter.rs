//! Uses counting lists, but on a meter of its own.

test_plugins::army_of_piles! { new: |_| army_api::Meter::new(), is_empty: |is_empty| is_empty }
