pub const GROUP: &str = "manage the resources of one kind";
pub const COMMAND: &str = "apply the pending changes to one resource and wait for the result";
pub const TARGET: &str = "the resource to work on";

/// Each command's flags: the name, the description, and whether it takes a value.
pub const FLAGS: [(&str, &str, bool); 6] = [
    ("--limit", "the most rows to print. Zero prints them all.", true),
    ("--region", "the region to work in, if not the configured one", true),
    ("--label", "only resources that carry this label", true),
    ("--force", "go ahead even if the resource is in use", false),
    ("--quiet", "print nothing but errors", false),
    ("--wait", "return only when the change is complete", false),
];
