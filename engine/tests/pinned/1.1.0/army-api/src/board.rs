use crate::Meter;

/// A place on the board. Any integers will do, because the board wraps round.
///
/// ```
/// use army_api::Point;
///
/// assert_eq!(Point { row: -1, column: 7 }.wrap(5), (4, 2));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Point {
    /// Counts down from 0 at the top.
    pub row: i64,
    /// Counts right from 0 at the left.
    pub column: i64,
}

impl Point {
    /// The row and column that this point means on a board of `size` by `size` cells.
    #[inline]
    pub fn wrap(self, size: usize) -> (usize, usize) {
        let wrap = |index: i64| match usize::try_from(index) {
            // Most points are on the board already, and a division is slow.
            Ok(index) if index < size => index,
            _ => index.rem_euclid(size as i64) as usize,
        };
        (wrap(self.row), wrap(self.column))
    }
}

/// The type of land in each cell. Its work is not counted. [`GridLayout`] is ready to use.
pub trait Layout {
    /// The type at `point`, which wraps. Every cell is given a type before any is read.
    fn get(&self, point: Point) -> &str;
    /// Changes the type at `point`, which wraps.
    fn replace(&mut self, point: Point, land: &str);
}

/// What each type of land does to an army. Its work is counted. [`MapBoard`] has an example.
pub trait Map {
    /// An empty map. Make all its lists from `meter`.
    fn new(meter: &Meter) -> Self;
    /// The value of `key`, if it has one. The map may rearrange itself, as a splay tree does.
    fn get(&mut self, key: &str) -> Option<i64>;
    /// Gives `key` a value, in place of any that it had.
    fn put(&mut self, key: &str, value: i64);
}

/// A [`Layout`] and a [`Map`]. Most boards are a [`MapBoard`], which implements this for you.
pub trait Board {
    /// The board's kind of layout.
    type Layout: Layout;
    /// The board's kind of map.
    type Map: Map;

    /// A board of `size` by `size` cells with an empty map. Make the map's lists from `meter`.
    fn new(size: usize, meter: &Meter) -> Self;
    /// The layout.
    fn layout(&mut self) -> &mut Self::Layout;
    /// The map.
    fn map(&mut self) -> &mut Self::Map;
}

/// The usual layout: a square array of strings.
///
/// ```
/// use army_api::{GridLayout, Layout, Point};
///
/// let mut layout = GridLayout::new(3);
/// layout.replace(Point { row: 2, column: 0 }, "forest");
/// assert_eq!(layout.get(Point { row: -1, column: 3 }), "forest");
/// ```
#[derive(Clone, Debug)]
pub struct GridLayout {
    size: usize,
    cells: Vec<String>,
}

impl GridLayout {
    /// A layout of `size` by `size` cells, each of type `""`.
    pub fn new(size: usize) -> Self {
        Self { size, cells: vec![String::new(); size * size] }
    }

    #[inline]
    fn index(&self, point: Point) -> usize {
        let (row, column) = point.wrap(self.size);
        row * self.size + column
    }
}

impl Layout for GridLayout {
    #[inline]
    fn get(&self, point: Point) -> &str {
        &self.cells[self.index(point)]
    }

    #[inline]
    fn replace(&mut self, point: Point, land: &str) {
        let index = self.index(point);
        land.clone_into(&mut self.cells[index]);
    }
}

/// The usual board: a [`GridLayout`] and your [`Map`].
///
/// ```
/// use army_api::{Board, CountingList, Map, MapBoard, Meter};
///
/// /// Every entry ever put, searched from the newest.
/// struct History(CountingList<(String, i64)>);
///
/// impl Map for History {
///     fn new(meter: &Meter) -> Self { Self(CountingList::new(meter)) }
///     fn get(&mut self, key: &str) -> Option<i64> {
///         let mut entries = (0..self.0.len()).rev().map(|i| self.0.get(i));
///         entries.find(|entry| entry.0 == key).map(|entry| entry.1)
///     }
///     fn put(&mut self, key: &str, value: i64) { self.0.push((key.to_owned(), value)) }
/// }
///
/// let mut board = MapBoard::<History>::new(5, &Meter::new());
/// board.map().put("forest", 3);
/// assert_eq!(board.map().get("forest"), Some(3));
/// ```
#[derive(Debug)]
pub struct MapBoard<M> {
    layout: GridLayout,
    map: M,
}

impl<M: Map> Board for MapBoard<M> {
    type Layout = GridLayout;
    type Map = M;

    fn new(size: usize, meter: &Meter) -> Self {
        Self { layout: GridLayout::new(size), map: M::new(meter) }
    }

    fn layout(&mut self) -> &mut GridLayout {
        &mut self.layout
    }

    fn map(&mut self) -> &mut M {
        &mut self.map
    }
}
