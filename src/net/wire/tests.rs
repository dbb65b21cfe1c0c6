//! What descriptions can say that the game's own types may not yet exercise.

use super::codecs::{Each, Flag, Nested, NotSent, Optional, UpTo, Whole};
use super::macros::net_fields;
use super::{DeltaTable, MalformedMessage, MessageCodec, NetFields};

#[derive(Debug, PartialEq)]
struct ManyFlags {
    first: [bool; 31],
    between: u8,
    small: u8,
    rest: [bool; 40],
    local: u8,
}
net_fields!(struct ManyFlags { first: Each(Flag), between: Whole, small: UpTo(5), rest: Each(Flag), local: NotSent });

#[test]
fn flags_share_numbers_and_overflow_into_more() {
    for set in 0..71 {
        let (first, rest) = (std::array::from_fn(|bit| bit == set), std::array::from_fn(|bit| 31 + bit == set));
        let mut numbers = Vec::new();
        ManyFlags { first, between: 9, small: 5, rest, local: 1 }.pack(&mut numbers);
        assert_eq!(numbers.len(), 4);
        assert_eq!(ManyFlags::unpack(&numbers), ManyFlags { first, between: 9, small: 5, rest, local: 0 });
    }
    assert_eq!(ManyFlags::unpack(&[-1; 4]).small, 5, "a bit field's spare values are clamped");
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Order {
    Wait,
    Go { x: i16, y: i16, is_urgent: bool },
    Follow(Option<u8>),
}
net_fields!(enum Order { Wait, Go { x: Whole, y: Whole, is_urgent: Flag }, Follow(leader: Optional(Whole)) });

#[derive(Clone, Copy, Debug, PartialEq)]
struct Unit {
    id: u32,
    order: Order,
    health: u8,
}
net_fields!(
    struct Unit {
        id: Whole,
        order: Nested,
        health: Whole,
    }
);

#[test]
fn rows_that_change_length_read_back_against_any_baseline() {
    let orders = [
        Order::Wait,
        Order::Go { x: 0, y: 0, is_urgent: false },
        Order::Go { x: -3, y: 700, is_urgent: true },
        Order::Follow(None),
        Order::Follow(Some(0)),
    ];
    let units = |ids: [u32; 2], order| ids.map(|id| Unit { id, order, health: id as u8 });
    for (old, new) in orders.into_iter().flat_map(|old| orders.map(|new| (old, new))) {
        let (baseline, later) = (DeltaTable::from_iter(&units([1, 2], old)), units([2, 5], new));
        let bytes = baseline.encode(&DeltaTable::from_iter(&later));
        assert_eq!(Vec::from_iter(baseline.decode(&bytes).unwrap().values()), later);
        assert_eq!(baseline.decode(&bytes[..bytes.len() - 1]), Err(MalformedMessage));
    }
    assert_eq!(Order::unpack(&[99]), Order::Wait);
}

#[test]
fn an_unchanged_row_costs_two_bits() {
    let units = Vec::from_iter((1..=99).map(|id| Unit { id, order: Order::Follow(Some(3)), health: 50 }));
    let table = DeltaTable::from_iter(&units);
    assert_eq!(table.encode(&table).len(), (1 + 99 * 2_usize).div_ceil(8));
}
