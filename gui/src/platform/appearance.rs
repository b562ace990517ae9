//! Whether the desktop is dark, where winit cannot tell: on Linux and the BSDs.

use super::task::{Task, Waker};

/// Asks the desktop portal. The answer is `None` if there is no portal.
pub fn is_dark(wake: &Waker) -> Task<Option<bool>> {
    Task::start(wake, || pollster::block_on(ask_portal()))
}

#[cfg(all(unix, not(target_os = "macos")))]
async fn ask_portal() -> Option<bool> {
    const PREFERS_DARK: u32 = 1;
    let bus = zbus::Connection::session().await.ok()?;
    let reply = bus
        .call_method(
            Some("org.freedesktop.portal.Desktop"),
            "/org/freedesktop/portal/desktop",
            Some("org.freedesktop.portal.Settings"),
            "Read",
            &("org.freedesktop.appearance", "color-scheme"),
        )
        .await
        .ok()?;
    let body = reply.body();
    let scheme: u32 = body.deserialize::<zbus::zvariant::Value>().ok()?.downcast().ok()?;
    Some(scheme == PREFERS_DARK)
}

#[cfg(not(all(unix, not(target_os = "macos"))))]
async fn ask_portal() -> Option<bool> {
    None
}
