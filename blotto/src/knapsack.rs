//! The best allocation when the payoff is a sum over the battlefields.

/// The counts worth trying on one battlefield, ascending from 0, each with what it gains.
pub type Options = Vec<(u32, f64)>;

/// The most that `units` can gain, and an allocation that does. More units must never gain less,
/// since any that are left over go on the last battlefield.
pub fn best_allocation(fields: &[Options], units: u32) -> (f64, Vec<u32>) {
    // best[f][u] is the most that the first f battlefields gain with at most u units.
    let mut best = vec![vec![0.0; units as usize + 1]];
    for (field, options) in fields.iter().enumerate() {
        let mut row = vec![f64::NEG_INFINITY; units as usize + 1];
        for &(count, gain) in options.iter().take_while(|&&(count, _)| count <= units) {
            for (most, before) in row[count as usize..].iter_mut().zip(&best[field]) {
                *most = if before + gain > *most { before + gain } else { *most };
            }
        }
        best.push(row);
    }

    let (mut allocation, mut left) = (vec![0; fields.len()], units);
    for (field, options) in fields.iter().enumerate().rev() {
        let was_chosen = |&&(count, gain): &&(u32, f64)| {
            count <= left
                && best[field][(left - count) as usize] + gain == best[field + 1][left as usize]
        };
        allocation[field] =
            options.iter().find(was_chosen).expect("some option made this number").0;
        left -= allocation[field];
    }
    allocation[fields.len() - 1] += left;
    (best[fields.len()][units as usize], allocation)
}
