//! Reads the AHF dialect: values on one line by the rules of the manual, and the rest officially.

use serde_json::{Map, Value};

/// Stands for a value on one line, with its number, while the official decoder reads.
const PLACEHOLDER: &str = "value number ";

pub fn decode(body: &str) -> Value {
    let (mut rest, mut standard, mut values) = (body, String::new(), Vec::new());
    loop {
        standard += take_until(&mut rest, "[{");
        if let Some(header) = rest.strip_prefix("[#") {
            rest = header;
            standard += &format!("[{}{}", take_until(&mut rest, "]"), take_until(&mut rest, ":"));
        } else if rest.is_empty() {
            break;
        } else {
            standard += &format!("{PLACEHOLDER}{}", values.len());
            values.push(one_line(&mut rest));
        }
    }
    let mut document = toon_format::decode_strict(&standard).unwrap_or_else(|error| panic!("{error}\n{body}"));
    put_back(&mut document, &values);
    document
}

/// Takes the text before the first of `stops` that is outside quotes.
fn take_until<'a>(rest: &mut &'a str, stops: &str) -> &'a str {
    let (mut is_quoted, mut is_escaped) = (false, false);
    let end = rest.find(|c| {
        is_quoted ^= c == '"' && !is_escaped;
        is_escaped = c == '\\' && !is_escaped;
        !is_quoted && stops.contains(c)
    });
    let taken;
    (taken, *rest) = rest.split_at(end.unwrap_or(rest.len()));
    taken
}

fn eat(rest: &mut &str, mark: char) -> bool {
    rest.strip_prefix(mark).map(|after| *rest = after).is_some()
}

fn one_line(rest: &mut &str) -> Value {
    if eat(rest, '[') {
        let mut items = Vec::new();
        while !eat(rest, ']') {
            assert!(items.is_empty() || eat(rest, ','));
            items.push(one_line(rest));
        }
        return items.into();
    }
    if eat(rest, '{') {
        let mut fields = Map::new();
        while !eat(rest, '}') {
            assert!(fields.is_empty() || eat(rest, ','));
            let key = take_until(rest, ":");
            assert!(eat(rest, ':'));
            fields.insert(serde_json::from_str(key).unwrap_or_else(|_| key.to_owned()), one_line(rest));
        }
        return fields.into();
    }
    toon_format::decode_strict(take_until(rest, ",]}")).unwrap()
}

fn put_back(value: &mut Value, values: &[Value]) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(|item| put_back(item, values)),
        Value::Object(fields) => fields.values_mut().for_each(|field| put_back(field, values)),
        _ => {
            if let Some(number) = value.as_str().and_then(|text| text.strip_prefix(PLACEHOLDER)) {
                *value = values[number.parse::<usize>().unwrap()].clone();
            }
        }
    }
}
