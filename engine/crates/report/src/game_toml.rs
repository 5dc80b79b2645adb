//! A game as a config that reads back the same.

use games::game::Game;
use toml::{Table, Value};

pub fn to_toml(game: &Game, is_sealed: bool) -> String {
    let mut config = Table::from_iter([("game".to_owned(), game.name().into())]);
    config.extend(is_sealed.then(|| ("sealed".to_owned(), true.into())));
    let mut add = |key: &str, value: Result<Value, _>| {
        config.insert(key.to_owned(), value.expect("rules are plain data"))
    };
    match game {
        Game::Blotto(rules) => {
            let table = Table::try_from(rules).map(|mut table| {
                table.extend(rules.rule.as_ref().map(|it| ("rule".into(), it.path.clone().into())));
                table.into()
            });
            add("blotto", table)
        }
        Game::Battle(setup) => {
            let map: Table = setup
                .terrain
                .types
                .iter()
                .filter(|(name, _)| !setup.is_function(name))
                .map(|(name, value)| (name.clone(), Value::from(*value)))
                .collect();
            let mut board = Table::from_iter([
                ("layout".to_owned(), setup.terrain.layout().into()),
                ("map".to_owned(), map.into()),
            ]);
            board.extend(
                setup.effects.as_ref().map(|set| ("effects".to_owned(), set.path.clone().into())),
            );
            add("rules", Value::try_from(setup.rules));
            add("board", Ok(board.into()))
        }
    };
    config.to_string()
}
