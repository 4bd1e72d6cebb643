//! The published programs. The other uutils each need a process, and so a test file, of their own.

real::tests_of!(ls, "ls", []);
real::tests_of!(sqlx, "sqlx", []);
real::tests_of!(jj, "jj", []);
real::tests_of!(pueue, "pueue", []);
real::tests_of!(uv, "uv", []);
real::tests_of!(shpool, "shpool", []);
real::tests_of!(cargo_asm, "cargo-asm", []);
real::tests_of!(schemaui, "schemaui", []);
