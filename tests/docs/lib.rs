//! Compiles the snippets of the README and the manual as tests.
