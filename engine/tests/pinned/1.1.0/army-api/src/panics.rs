use std::panic::PanicHookInfo;

/// The place and the message, written alike on every system.
pub fn describe(info: &PanicHookInfo) -> String {
    let payload = info.payload();
    let message = (payload.downcast_ref::<&str>().copied())
        .or_else(|| payload.downcast_ref::<String>().map(String::as_str))
        .unwrap_or("no message");
    match info.location() {
        Some(at) => format!("{}:{}: {message}", at.file().replace('\\', "/"), at.line()),
        None => format!("an unknown place: {message}"),
    }
}
