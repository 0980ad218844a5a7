//! Runs WebAssembly and JavaScript bots under fuel.
