//! Turns the syntax lines of the PTX manual into typed instructions.
