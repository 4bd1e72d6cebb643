#![expect(dead_code, reason = "the commands are only parsed")]

include!(concat!(env!("OUT_DIR"), "/argh_large.rs"));
include!("../argh_main.rs");
