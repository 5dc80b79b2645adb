//! JSON that is written as it is made, since a tree of 100,000 rows takes hundreds of megabytes.

use serde::ser::{Serialize, SerializeMap, Serializer};
use serde_json::Value;

/// An object with the fields of `before`, one long list, and the fields of `after`.
pub struct WithList<Items> {
    pub before: Value,
    pub name: &'static str,
    pub items: Items,
    pub after: Value,
}

struct List<Items>(Items);

impl<Items: Iterator<Item = Value> + Clone> Serialize for List<Items> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.clone())
    }
}

impl<Items: Iterator<Item = Value> + Clone> Serialize for WithList<Items> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut object = serializer.serialize_map(None)?;
        let [before, after] =
            [&self.before, &self.after].map(|it| it.as_object().into_iter().flatten());
        before.into_iter().try_for_each(|(name, value)| object.serialize_entry(name, value))?;
        object.serialize_entry(self.name, &List(self.items.clone()))?;
        after.into_iter().try_for_each(|(name, value)| object.serialize_entry(name, value))?;
        object.end()
    }
}
