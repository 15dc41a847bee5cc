//! The peers' rules: hand-written bitboards with their sizes fixed at compile time.

use std::fmt::Debug;
use std::hash::Hash;
use std::hint::select_unpredictable;

/// A game in which two sides alternate, and a move is the place of a bit.
pub trait Rules: Copy + Debug + Eq + Hash + Send + Sync + 'static {
    /// The same game in our registry.
    const SPEC: &'static str;
    const START: Self;
    /// 0 once the game is over.
    fn open(&self) -> u64;
    fn play(&mut self, place: u8);
    fn second_to_move(&self) -> bool;
    /// In a finished game, above 0 if the side to move has won, and below if it has lost.
    fn result(&self) -> i32;
    /// The same as our plugin's, for the side to move.
    fn evaluate(&self) -> i16;
    /// The same as our plugin's.
    fn search_moves(&self, out: &mut Vec<u8>) {
        out.extend(places(self.open()));
    }
    fn hash(&self) -> u64;
    /// One position that stands for this, its mirror image and their twins in the other colours.
    fn canonical(&self) -> Self {
        *self
    }
    /// Our plugin's notation for a move.
    fn notation(place: u8) -> String;
    /// The quickest way to a random move, from a source of 64 random bits.
    fn random_move(&self, mut random: impl FnMut() -> u64) -> u8 {
        let rank = (u128::from(random()) * u128::from(self.open().count_ones())) >> 64;
        nth_place(self.open(), rank as usize)
    }
}

#[cfg(target_feature = "bmi2")]
fn nth_place(mask: u64, rank: usize) -> u8 {
    // SAFETY: this is compiled only for a CPU with BMI2.
    unsafe { std::arch::x86_64::_pdep_u64(1 << rank, mask) }.trailing_zeros() as u8
}

#[cfg(not(target_feature = "bmi2"))]
fn nth_place(mask: u64, rank: usize) -> u8 {
    places(mask).nth(rank).unwrap_or(0)
}

pub fn places(mask: u64) -> impl Iterator<Item = u8> + Clone {
    framework::set_bits(mask).map(|place| place as u8)
}

pub fn mix(a: u64, b: u64) -> u64 {
    let product = u128::from(a ^ 0x2d35_8dcc_aa6c_78a5) * u128::from(b ^ 0x8bb8_4b93_962e_acc9);
    product as u64 ^ (product >> 64) as u64
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ConnectFour {
    own: u64,
    taken: u64,
    won: bool,
}

const FLOOR: u64 = 0x0408_1020_4081;
const BOARD: u64 = FLOOR * 63;

impl ConnectFour {
    fn threats(&self, pieces: u64) -> u64 {
        let across = |step: u32| {
            let (behind, ahead) = (pieces << step, pieces >> step);
            let (up, down) = (behind & behind << step, ahead & ahead >> step);
            up & (up << step | ahead) | down & (down >> step | behind)
        };
        let [a, b, c, d] = [1, 6, 7, 8].map(across);
        (a | b | c | d) & BOARD & !self.taken
    }
}

impl Rules for ConnectFour {
    const SPEC: &'static str = "connect-four";
    const START: Self = Self {
        own: 0,
        taken: 0,
        won: false,
    };

    fn open(&self) -> u64 {
        if self.won {
            0
        } else {
            (self.taken + FLOOR) & BOARD
        }
    }

    fn play(&mut self, place: u8) {
        let pieces = self.own | 1 << place;
        let lines = [1, 6, 7, 8].map(|step: u32| {
            let pairs = pieces & pieces >> step;
            pairs & pairs >> (2 * step)
        });
        self.won = lines[0] | lines[1] | lines[2] | lines[3] != 0;
        self.taken |= 1 << place;
        self.own = pieces ^ self.taken;
    }

    fn second_to_move(&self) -> bool {
        self.taken.count_ones() % 2 == 1
    }

    fn result(&self) -> i32 {
        -i32::from(self.won)
    }

    fn evaluate(&self) -> i16 {
        let worth = |pieces: u64| {
            (3 * self.threats(pieces).count_ones() + (pieces & 63 << 21).count_ones()) as i16
        };
        worth(self.own) - worth(self.own ^ self.taken)
    }

    fn search_moves(&self, out: &mut Vec<u8>) {
        let (open, dangers) = (self.open(), self.threats(self.own ^ self.taken));
        let safe = open & !(dangers >> 1);
        let only = [
            open & self.threats(self.own),
            open & dangers,
            if safe == 0 { open } else { 0 },
        ];
        if let Some(cells) = only.into_iter().find(|&cells| cells != 0) {
            return out.push(cells.trailing_zeros() as u8);
        }
        let (mut ranks, mut count) = ([0_u16; 7], 0);
        for place in places(safe) {
            let threats = self.threats(self.own | 1 << place);
            let at_once = threats & (self.taken + FLOOR + (1 << place));
            if at_once & (at_once.wrapping_sub(1) | threats >> 1) != 0 {
                return out.push(place);
            }
            let threats = threats.count_ones() as u16;
            let mut rank =
                threats << 8 | u16::from(3 - (place / 7).abs_diff(3)) << 6 | u16::from(place);
            for better in &mut ranks[..count] {
                (*better, rank) = (rank.max(*better), rank.min(*better));
            }
            ranks[count] = rank;
            count += 1;
        }
        out.extend(ranks[..count].iter().map(|&rank| rank as u8 & 63));
    }

    fn hash(&self) -> u64 {
        mix(self.own + self.taken, 0)
    }

    fn notation(place: u8) -> String {
        (place / 7 + 1).to_string()
    }

    fn random_move(&self, mut random: impl FnMut() -> u64) -> u8 {
        loop {
            let column = ((u128::from(random()) * 7) >> 64) as u32;
            if let cell @ 1.. = (self.taken + FLOOR) & 63 << (7 * column) {
                return cell.trailing_zeros() as u8;
            }
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Alak<const SIZE: u32> {
    own: u64,
    other: u64,
    open: u64,
    second: bool,
}

impl<const SIZE: u32> Alak<SIZE> {
    const ROW: u64 = ((1 << SIZE) - 1) << 1;
}

impl<const SIZE: u32> Rules for Alak<SIZE> {
    const SPEC: &'static str = match SIZE {
        13 => "alak:size=13",
        14 => "alak:size=14",
        40 => "alak:size=40",
        _ => panic!("only these sizes are measured"),
    };
    const START: Self = Self {
        own: 0,
        other: 0,
        open: Self::ROW,
        second: false,
    };

    fn open(&self) -> u64 {
        self.open
    }

    fn play(&mut self, place: u8) {
        let (bit, closers) = (1_u64 << place, self.own | !Self::ROW);
        let carried = self.other + 2 * bit;
        let low = (1_u64 << 63).wrapping_shr((!self.other & (bit - 1)).leading_zeros());
        let left = select_unpredictable(carried & closers == 0, self.other, self.other & carried)
            & !(bit - 2 * (low & closers));
        let open = Self::ROW & !(self.own | self.other | bit);
        *self = Self {
            own: left,
            other: self.own | bit,
            open,
            second: !self.second,
        };
    }

    fn second_to_move(&self) -> bool {
        self.second
    }

    fn result(&self) -> i32 {
        self.evaluate().into()
    }

    fn evaluate(&self) -> i16 {
        self.own.count_ones() as i16 - self.other.count_ones() as i16
    }

    fn hash(&self) -> u64 {
        mix(
            mix(self.own, self.other),
            self.open | u64::from(self.second),
        )
    }

    fn canonical(&self) -> Self {
        let straight = [self.own, self.other, self.open];
        let [own, other, open] =
            straight.min(straight.map(|bits| bits.reverse_bits() >> (62 - SIZE)));
        Self {
            own,
            other,
            open,
            second: false,
        }
    }

    fn notation(place: u8) -> String {
        place.to_string()
    }
}
