//! uutils sort.

real::tests_of!(sort, "sort", []);
