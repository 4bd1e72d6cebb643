#![expect(dead_code, reason = "the commands are only parsed")]

include!(concat!(env!("OUT_DIR"), "/argh_small.rs"));
include!("../argh_main.rs");
