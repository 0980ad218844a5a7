//! asm.
