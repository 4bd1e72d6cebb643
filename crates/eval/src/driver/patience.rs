//! How long to wait before a request is tried again.

use std::time::{Duration, SystemTime};

use ureq::http::HeaderMap;

/// Our own pauses stop doubling here.
const LONGEST_BACKOFF: Duration = Duration::from_secs(120);
/// A service that asks for more is waiting for a quota to renew, and the user had better resume later.
const LONGEST_ASKED: Duration = Duration::from_secs(600);

/// How long to wait, and how often to try again.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Patience {
    pub(crate) timeout: Duration,
    pub(crate) retries: u32,
    /// The first pause. Each later one is twice as long.
    pub(crate) backoff: Duration,
}

impl Patience {
    /// Never less than the service asked for. `None` if that is too long to wait.
    pub(super) fn pause(&self, retry: u32, asked: Duration) -> Option<Duration> {
        let backoff = self.backoff.saturating_mul(2_u32.saturating_pow(retry)).min(LONGEST_BACKOFF);
        (asked <= LONGEST_ASKED).then(|| backoff.max(asked))
    }
}

/// The pause that a response's headers ask for, or zero.
pub(super) fn asked(headers: &HeaderMap, now: SystemTime) -> Duration {
    let header = |name: &str| headers.get(name)?.to_str().ok();
    let date = |name: &str| httpdate::parse_http_date(header(name)?).ok();
    // A service that sends both means the same by them, and this one is the more exact.
    if let Some(thousandfold) = header("retry-after-ms").and_then(seconds) {
        return thousandfold / 1_000;
    }
    if let Some(pause) = header("retry-after").and_then(seconds) {
        return pause;
    }
    // The date is by the service's clock, which ours may not agree with.
    let now = date("date").unwrap_or(now);
    date("retry-after").and_then(|then| then.duration_since(now).ok()).unwrap_or_default()
}

/// A count of seconds, which may have a fraction.
pub(super) fn seconds(text: &str) -> Option<Duration> {
    let count: f64 = text.parse().ok()?;
    (count.is_finite() && count >= 0.0).then(|| Duration::try_from_secs_f64(count).unwrap_or(Duration::MAX))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// In milliseconds, at 08:49:37 on 6 November 1994.
    fn millis(headers: &[(&'static str, &str)]) -> u128 {
        let mut map = HeaderMap::new();
        for &(name, value) in headers {
            map.insert(name, value.parse().unwrap());
        }
        asked(&map, SystemTime::UNIX_EPOCH + Duration::from_secs(784_111_777)).as_millis()
    }

    #[test]
    fn pauses_double_to_a_limit_and_never_undercut_the_service() {
        let patience = Patience { timeout: Duration::ZERO, retries: 0, backoff: Duration::from_secs(1) };
        let pause = |retry, asked| patience.pause(retry, Duration::from_secs(asked)).map(|pause| pause.as_secs());
        assert_eq!([pause(0, 0), pause(1, 0), pause(3, 0), pause(u32::MAX, 0)], [1, 2, 8, 120].map(Some));
        assert_eq!([pause(1, 30), pause(0, 600), pause(0, 601)], [Some(30), Some(600), None]);
    }

    #[test]
    fn each_form_of_date_that_http_allows_is_read() {
        for date in ["Sun, 06 Nov 1994 08:49:40 GMT", "Sunday, 06-Nov-94 08:49:40 GMT", "Sun Nov  6 08:49:40 1994"] {
            assert_eq!(millis(&[("retry-after", date)]), 3_000, "{date}");
        }
        assert_eq!(millis(&[("retry-after", "Sun, 06 Nov 1994 08:49:30 GMT")]), 0);
    }

    #[test]
    fn a_header_that_is_no_pause_gives_way_to_the_next() {
        for junk in ["", "soon", "-1", "NaN", "inf"] {
            assert_eq!(millis(&[("retry-after-ms", junk), ("retry-after", "1.5")]), 1_500, "{junk}");
            assert_eq!(millis(&[("retry-after", junk)]), 0, "{junk}");
        }
        assert_eq!(millis(&[("retry-after", "1e40")]), Duration::MAX.as_millis());
    }
}
