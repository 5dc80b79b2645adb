//! Joins a config to the effects plugin that it names, once that plugin has said what it has.

use super::Config;
use super::terrain::with_types;
use games::battle::effects::EffectSet;
use games::battle::{Setup, Terrain};
use games::game::{Game, Role};
use judge::lineup::{Plugin, PluginLoader};
use notice::problem::{Problem, Problems};
use notice::text::{quoted, shorten};

impl Config {
    /// Readies the effects plugin, if the game has one, and makes its functions types of land.
    pub(super) fn bind_effects(&mut self, loader: &PluginLoader) -> anyhow::Result<Option<Plugin>> {
        let (Game::Battle(setup), Some(named)) = (&mut self.game, &self.effects) else {
            return Ok(None);
        };
        let plugin = loader.require(named, Role::Effects)?;
        let names = &plugin.effect_names;
        EffectSet::check_names(names).map_err(|flaw| {
            named.locate(
                Problem::new(format!("{} {flaw}", plugin.name)).help("mend its `functions`"),
            )
        })?;

        if setup.effects.is_some() {
            return Ok(Some(plugin));
        }

        let mut problems = Problems::default();
        for (word, place) in self.functions.iter().filter(|(word, _)| !names.contains(word)) {
            let cause = format!(
                "the type {} is not in the map, nor an effect of {}",
                quoted(word),
                plugin.name
            );
            let problem = Problem::new(cause)
                .at(place)
                .help(format!("its effects are {}", shorten(&names.join(", "), 200)));
            problems.push(problem.suggest(word, names.iter().map(String::as_str)));
        }
        let in_map =
            setup.terrain.types.iter().filter(|(name, _)| !self.functions.contains_key(name));
        for (name, _) in in_map.filter(|(name, _)| names.contains(name)) {
            let cause = format!(
                "the type {} is in the map, and is an effect of {} too",
                quoted(name),
                plugin.name
            );
            problems
                .push(named.locate(
                    Problem::new(cause).help("take it out of the map, or rename it there"),
                ));
        }
        problems.into_result()?;

        add_functions(setup, &plugin)?;
        Ok(Some(plugin))
    }

    /// Its battle under any effects. Their functions take the cells that the layout gives to functions
    /// which they lack, or every fourth cell if it gives none.
    pub fn battle_under(&self, plugin: &Plugin) -> anyhow::Result<Game> {
        let Game::Battle(mut setup) = self.game.clone() else {
            anyhow::bail!("only a battle has effects")
        };
        add_functions(&mut setup, plugin)?;
        let (names, Terrain { types, cells, .. }) = (&plugin.effect_names, &mut setup.terrain);
        let mut theirs =
            (0..types.len() as u32).filter(|&it| names.contains(&types[it as usize].0)).cycle();
        for (index, cell) in cells.iter_mut().enumerate() {
            let land = &types[*cell as usize].0;
            let is_free = if self.functions.is_empty() {
                index % 4 == 0
            } else {
                self.functions.contains_key(land)
            };
            if is_free && !names.contains(land) {
                *cell = theirs.next().unwrap_or(*cell);
            }
        }
        Ok(Game::Battle(setup))
    }
}

fn add_functions(setup: &mut Setup, plugin: &Plugin) -> std::io::Result<()> {
    let names = &plugin.effect_names;
    setup.terrain = with_types(setup.terrain.clone(), names.iter().cloned().zip(0..));
    setup.effects = Some(EffectSet {
        plugin: plugin.name.clone(),
        names: names.clone(),
        path: std::path::absolute(&plugin.path)?.to_string_lossy().into_owned(),
        hash: plugin.library.hash.clone(),
    });
    Ok(())
}
