//! Where every package is. No operation costs more for there being many packages elsewhere.

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::sync::Arc;

use botyard_core::Seat;
use botyard_core::scene::Pile;

use crate::action::PackageId;
use crate::board::{Board, Square};
use crate::view::Package;

/// A package, and the square on which it begins.
pub type Consignment = (Square, Package);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    Lying(Square),
    Carried(Seat),
    /// Delivered, or lost with its robot.
    Gone,
}

#[derive(Clone)]
pub struct Freight {
    /// In order of id. The other fields name a package by its index here.
    packages: Arc<[Package]>,
    /// Each package's place, and its position in the heap there.
    places: Vec<(Place, u16)>,
    left: usize,
    width: usize,
    /// For each square, 1 + its index in `piles`, or 0.
    pile_on: Vec<u16>,
    piles: Vec<(Square, Heap)>,
    unused_piles: Vec<u16>,
    pile_pictures: Pictures,
    holds: Vec<(Heap, Pictures)>,
}

#[derive(Clone, Default)]
struct Heap {
    members: Vec<u16>,
    weight: u64,
}

impl Freight {
    /// The ids must differ, and the squares be on the board.
    pub fn new(board: &Board, mut consignments: Vec<Consignment>, robots: usize) -> Self {
        consignments.sort_unstable_by_key(|(_, package)| package.id);
        let width = usize::from(board.width()) + 1;
        let mut freight = Self {
            packages: consignments.iter().map(|&(_, package)| package).collect(),
            places: vec![(Place::Gone, 0); consignments.len()],
            left: 0,
            width,
            pile_on: vec![0; width * (usize::from(board.height()) + 1)],
            piles: Vec::new(),
            unused_piles: Vec::new(),
            pile_pictures: Pictures::default(),
            holds: vec![Default::default(); robots],
        };
        for (index, &(square, _)) in consignments.iter().enumerate() {
            freight.put(index, Place::Lying(square));
        }
        freight
    }

    /// The packages that are still in play.
    pub fn left(&self) -> usize {
        self.left
    }

    pub fn find(&self, id: PackageId) -> Option<(Package, Place)> {
        self.index_of(id).map(|index| (self.packages[index], self.places[index].0))
    }

    pub fn consignments(&self) -> impl Iterator<Item = Consignment> {
        self.packages.iter().zip(&self.places).filter_map(|(&package, &(place, _))| match place {
            Place::Lying(square) => Some((square, package)),
            _ => None,
        })
    }

    #[inline]
    pub fn load(&self, seat: Seat) -> u64 {
        self.holds[seat].0.weight
    }

    #[inline]
    pub fn carried_by(&self, seat: Seat) -> impl ExactSizeIterator<Item = Package> {
        self.list(&self.holds[seat].0.members)
    }

    #[inline]
    pub fn lying_at(&self, square: Square) -> impl ExactSizeIterator<Item = Package> {
        self.list(self.pile_at(square).map_or(&[], |pile| &self.piles[pile].1.members))
    }

    /// Moves a package that exists, and gives its weight.
    pub fn transfer(&mut self, id: PackageId, to: Place) -> u32 {
        let index = self.index_of(id).expect("the caller has found the package");
        self.take(index);
        self.put(index, to);
        self.packages[index].weight
    }

    pub fn lose_all(&mut self, seat: Seat) {
        while let Some(&index) = self.holds[seat].0.members.last() {
            self.take(index.into());
        }
    }

    /// The piles, in numbered chunks. A chunk that has not changed is the same `Arc` as last time.
    pub fn pictures_of_piles(&self) -> impl Iterator<Item = (u32, Arc<Vec<Pile>>)> {
        self.pile_pictures.of(&self.piles, |piles| {
            piles.iter().filter(|(_, heap)| !heap.members.is_empty()).map(picture).collect()
        })
    }

    pub fn picture_at(&self, square: Square) -> Option<Pile> {
        self.pile_at(square).map(|pile| picture(&self.piles[pile]))
    }

    /// Where a robot's packages must go, in chunks like the piles'.
    pub fn pictures_of_destinations(&self, seat: Seat) -> impl Iterator<Item = (u32, Arc<Vec<Pile>>)> {
        let (hold, pictures) = &self.holds[seat];
        pictures.of(&hold.members, |members| {
            let mut heaps = BTreeMap::<Square, Heap>::new();
            for (&index, package) in members.iter().zip(self.list(members)) {
                heaps.entry(package.to).or_default().add(index.into(), package.weight);
            }
            heaps.into_iter().map(|heap| picture(&heap)).collect()
        })
    }

    #[inline]
    fn list(&self, members: &[u16]) -> impl ExactSizeIterator<Item = Package> {
        members.iter().map(|&index| self.packages[usize::from(index)])
    }

    fn index_of(&self, id: PackageId) -> Option<usize> {
        // Ids nearly always run without a gap.
        let guess = id.checked_sub(self.packages.first()?.id)? as usize;
        if self.packages.get(guess).is_some_and(|package| package.id == id) {
            return Some(guess);
        }
        self.packages.binary_search_by_key(&id, |package| package.id).ok()
    }

    #[inline]
    fn spot(&self, square: Square) -> usize {
        usize::from(square.y) * self.width + usize::from(square.x)
    }

    #[inline]
    fn pile_at(&self, square: Square) -> Option<usize> {
        usize::from(self.pile_on[self.spot(square)]).checked_sub(1)
    }

    fn put(&mut self, index: usize, place: Place) {
        let weight = self.packages[index].weight;
        let position = match place {
            Place::Gone => return,
            Place::Carried(seat) => {
                let (hold, pictures) = &mut self.holds[seat];
                pictures.outdate(hold.members.len());
                hold.add(index, weight)
            }
            Place::Lying(square) => {
                let pile = self.pile_at(square).unwrap_or_else(|| self.begin_pile(square));
                self.pile_pictures.outdate(pile);
                self.piles[pile].1.add(index, weight)
            }
        };
        self.places[index] = (place, position);
        self.left += 1;
    }

    fn begin_pile(&mut self, square: Square) -> usize {
        let pile = self.unused_piles.pop().map_or(self.piles.len(), usize::from);
        if pile == self.piles.len() {
            self.piles.push(Default::default());
        }
        let spot = self.spot(square);
        (self.piles[pile].0, self.pile_on[spot]) = (square, pile as u16 + 1);
        pile
    }

    fn take(&mut self, index: usize) {
        let (place, position) = std::mem::replace(&mut self.places[index], (Place::Gone, 0));
        let heap = match place {
            Place::Gone => return,
            Place::Carried(seat) => {
                let (hold, pictures) = &mut self.holds[seat];
                pictures.outdate(position.into());
                pictures.outdate(hold.members.len() - 1);
                hold
            }
            Place::Lying(square) => {
                let (pile, spot) = (self.pile_at(square).expect("it lies in a pile"), self.spot(square));
                self.pile_pictures.outdate(pile);
                if self.piles[pile].1.members.len() == 1 {
                    self.pile_on[spot] = 0;
                    self.unused_piles.push(pile as u16);
                }
                &mut self.piles[pile].1
            }
        };
        heap.weight -= u64::from(self.packages[index].weight);
        heap.members.swap_remove(position.into());
        if let Some(&moved) = heap.members.get(usize::from(position)) {
            self.places[usize::from(moved)].1 = position;
        }
        self.left -= 1;
    }
}

impl Heap {
    /// Gives the package's position.
    fn add(&mut self, index: usize, weight: u32) -> u16 {
        self.members.push(index as u16);
        self.weight += u64::from(weight);
        self.members.len() as u16 - 1
    }
}

fn picture((square, heap): &(Square, Heap)) -> Pile {
    let (x, y) = (u32::from(square.x) - 1, u32::from(square.y) - 1);
    Pile { x, y, count: heap.members.len() as u32, weight: heap.weight }
}

/// A list's picture in chunks, each drawn when first wanted. A replay stores only the chunks that change.
#[derive(Clone, Default)]
struct Pictures(Vec<OnceCell<Arc<Vec<Pile>>>>);

impl Pictures {
    const CHUNK: usize = 128;

    fn outdate(&mut self, position: usize) {
        match self.0.get_mut(position / Self::CHUNK) {
            Some(picture) => drop(picture.take()),
            None => self.0.push(OnceCell::new()),
        }
    }

    fn of<T>(
        &self,
        list: &[T],
        draw: impl Fn(&[T]) -> Vec<Pile>,
    ) -> impl Iterator<Item = (u32, Arc<Vec<Pile>>)> {
        let chunks = list.chunks(Self::CHUNK).zip(&self.0);
        let pictures = chunks.map(move |(chunk, picture)| picture.get_or_init(|| draw(chunk).into()).clone());
        (0..).zip(pictures).filter(|(_, piles)| !piles.is_empty())
    }
}
