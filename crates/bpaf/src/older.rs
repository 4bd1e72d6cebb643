//! Stand-ins for the way to print a failure, which bpaf has changed twice within 0.9.
//!
//! An inherent method wins over a trait's, so each of these is called only where bpaf lacks it.

#![allow(dead_code, deprecated, reason = "which of these is used depends on the host's bpaf")]

use bpaf::ParseFailure;

pub(crate) trait WithoutPrintMessage {
    fn print_message(&self, width: usize);
}

impl WithoutPrintMessage for ParseFailure {
    fn print_message(&self, width: usize) {
        // bpaf's own spelling, when it first had the method.
        self.print_mesage(width);
    }
}

trait WithoutPrinting {
    fn print_mesage(&self, width: usize);
}

impl WithoutPrinting for ParseFailure {
    fn print_mesage(&self, _width: usize) {
        // Before that, asking for the exit code was what printed.
        let _code = self.clone().exit_code();
    }
}
