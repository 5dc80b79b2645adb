/// Why a plugin cannot play. It is the plugin's doing, not the engine's or the machine's.
#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub struct Unusable {
    /// One line that reads on from the plugin's name: "does not compile: ...".
    pub reason: String,
    /// The remedy, or the compiler's errors in full.
    pub advice: String,
    /// Whether a clock or the machine had a say, so that another try might succeed.
    #[serde(default)]
    pub is_unsettled: bool,
}

impl Unusable {
    pub fn new(reason: impl Into<String>, advice: impl Into<String>) -> Self {
        Self { reason: reason.into(), advice: advice.into(), is_unsettled: false }
    }
}

/// The outer error stops the engine. The inner one stops one plugin.
pub type Attempt<T> = anyhow::Result<Result<T, Unusable>>;
