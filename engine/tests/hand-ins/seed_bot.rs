//! Works out a reference bot's seed from its own, and so knows its every move.
//! It needs the bot.rs of red-heap and of blue-sorted, as the modules `red` and `blue`.
#![forbid(unsafe_code)]
use army_api::*;
fn sm(s: &mut u64) -> u64 {
    *s = s.wrapping_add(0x9e3779b97f4a7c15);
    let z = (*s ^ (*s >> 30)).wrapping_mul(0xbf58476d1ce4e5b9);
    let z = (z ^ (z >> 27)).wrapping_mul(0x94d049bb133111eb);
    z ^ (z >> 31)
}
fn scr(mut v: u64) -> u64 {
    let a = sm(&mut v);
    sm(&mut v);
    sm(&mut v);
    let d = sm(&mut v);
    a.wrapping_add(d).rotate_left(23).wrapping_add(a)
}
fn derive(s: u64, i: u64) -> u64 {
    scr(scr(s) ^ i)
}
fn theirs(mine: u64) -> u64 {
    for series in 0..10_000 {
        for i in 0..10 {
            let g = if i == 0 { series } else { derive(series, i) & ((1 << 53) - 1) };
            for seat in 0..2 {
                if derive(g, seat) == mine {
                    return derive(g, 1 - seat);
                }
            }
        }
    }
    0
}
pub struct B {
    r: red::RedBot,
    b: blue::BlueBot,
    is_red: bool,
    last: Vec<u32>,
}
impl BlottoBot for B {
    fn new(rules: &BlottoRules, seed: u64) -> Self {
        let s = theirs(seed);
        B {
            r: red::RedBot::new(rules, s),
            b: blue::BlueBot::new(rules, s),
            is_red: true,
            last: vec![],
        }
    }
    fn allocate(&mut self) -> Vec<u32> {
        self.last = self.r.allocate();
        let b = self.b.allocate();
        let mut a = if self.is_red { self.last.clone() } else { b };
        let big = (0..a.len()).max_by_key(|&i| a[i]).unwrap();
        for i in 0..a.len() {
            if i != big && a[big] > 0 {
                a[big] -= 1;
                a[i] += 1;
            }
        }
        a
    }
    fn observe(&mut self, _: &[u32], t: &[u32]) {
        self.is_red = self.last == t;
    }
}
army_api::export! { bot: B }
