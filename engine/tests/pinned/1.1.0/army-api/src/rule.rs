/// A way to score a game of Blotto, for contests and matches.
///
/// ```
/// use army_api::Rule;
///
/// /// Every battlefield is worth one point, whatever its value.
/// pub struct OneEach;
///
/// impl Rule for OneEach {
///     fn points(_values: &[u32], first: &[u32], second: &[u32]) -> [f64; 2] {
///         let taken = |ours: &[u32], theirs| ours.iter().zip(theirs).filter(|(a, b)| a > b).count();
///         [taken(first, second) as f64, taken(second, first) as f64]
///     }
/// }
///
/// army_api::export! { rule: OneEach }
/// # fn main() { assert_eq!(OneEach::points(&[1, 2, 9], &[2, 2, 0], &[1, 1, 2]), [2.0, 1.0]); }
/// ```
pub trait Rule {
    /// Each side's points, from what the battlefields are worth and the units that each side put on
    /// them. The three slices have one length, and more points win.
    ///
    /// Points may be fractions or negative, up to 10^15 in size. Swapping the sides must swap their
    /// points, so use no chance and keep no state.
    fn points(values: &[u32], first: &[u32], second: &[u32]) -> [f64; 2];
}
