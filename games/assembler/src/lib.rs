//! The arena in which assembler programs fight.
