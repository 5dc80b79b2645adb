//! A bound as the most instructions that each size may take. It is fixed, so padding the small sizes gains nothing.

use marking::Curve;
use notice::text::grouped;

pub struct Ceiling {
    pub name: &'static str,
    pub order: &'static str,
    pub for_each_entry: f64,
    pub fixed: f64,
}

impl Ceiling {
    fn at(&self, size: usize) -> f64 {
        self.fixed + self.for_each_entry * size as f64
    }

    pub fn is_passed_by(&self, &(size, count): &(usize, f64)) -> bool {
        count > self.at(size)
    }

    pub fn complaint(&self, (size, count): (usize, f64)) -> String {
        let [count, most] = [count, self.at(size)].map(|it| grouped(it.round() as u64));
        format!(
            "it takes {count} instructions with {} entries, and {} allows {most}",
            grouped(size),
            self.order
        )
    }

    pub fn plot(&self, counts: &[(usize, f64)]) -> [Curve; 2] {
        let curve = |reference: Option<&str>, count: &dyn Fn(&(usize, f64)) -> f64| Curve {
            reference: reference.map(String::from),
            operation: self.name.to_owned(),
            sizes: counts.iter().map(|it| it.0).collect(),
            counts: counts.iter().map(count).collect(),
            order: None,
        };
        [curve(None, &|it| it.1), curve(Some("the most allowed"), &|it| self.at(it.0))]
    }
}
