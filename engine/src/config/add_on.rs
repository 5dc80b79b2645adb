//! Joins a config to the plugin that is part of its game: a battle's effects, or a match's rule.

use super::Config;
use games::game::{Game, Role};
use games::rule::NamedRule;
use judge::lineup::{Plugin, PluginLoader};

impl Config {
    /// Readies the add-on, if the game has one, and makes it part of the game.
    pub fn bind_add_on(&mut self, loader: &PluginLoader) -> anyhow::Result<Option<Plugin>> {
        let (Game::Blotto(rules), Some(named)) = (&mut self.game, &self.rule) else {
            return self.bind_effects(loader);
        };
        let plugin = loader.require(named, Role::Rule)?;
        rules.rule = Some(NamedRule {
            plugin: plugin.name.clone(),
            path: std::path::absolute(&plugin.path)?.to_string_lossy().into_owned(),
            hash: plugin.library.hash.clone(),
        });
        Ok(Some(plugin))
    }
}
