//! What the readers refuse to go past. docs/input.md states the same figures.

pub const MIB: usize = 1 << 20;

/// One file, after decompression.
pub const SOURCE_BYTES: u64 = 4 << 30;
pub const OBJECT_BYTES: usize = 16 * MIB;
pub const DEPTH: usize = 64;
/// Nodes in one YAML object, and how many of them aliases may bring in.
pub const YAML_NODES: usize = 1_000_000;
pub const ALIASED_NODES: usize = 100_000;
/// Objects that must wait in memory: list items whose kind comes after them, and watch events.
pub const HELD_BYTES: usize = 512 * MIB;
/// Text in one file that is not a dump.
pub const TEXT_BYTES: usize = 64 * MIB;
pub const TEXT_LINES: usize = 1_000_000;
pub const FILES: usize = 100_000;
