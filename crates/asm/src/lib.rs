//! The assembler language: parser, compiler and debugger.
