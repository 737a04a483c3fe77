//! Opens the port for metrics and probes.

use anyhow::Context;
use socket2::{Domain, Socket, Type};
use std::{
    io::{self, ErrorKind},
    net::{Ipv4Addr, Ipv6Addr, SocketAddr},
};
use tokio::net::TcpListener;

const BACKLOG: i32 = 1024;

/// `[::]` stands for every address of both families, or of IPv4 where the kernel has no IPv6.
pub fn bind(address: SocketAddr) -> anyhow::Result<TcpListener> {
    let listener = with_fallback(address, open)
        .with_context(|| format!("cannot listen on {address}; choose another with --listen"))?;
    tracing::info!(address = %listener.local_addr()?, version = env!("CARGO_PKG_VERSION"), "listening");
    Ok(listener)
}

fn with_fallback<T>(address: SocketAddr, open: impl Fn(SocketAddr) -> io::Result<T>) -> io::Result<T> {
    open(address).or_else(|error| match address.ip() == Ipv6Addr::UNSPECIFIED && error.kind() != ErrorKind::AddrInUse {
        true => open((Ipv4Addr::UNSPECIFIED, address.port()).into()),
        false => Err(error),
    })
}

fn open(address: SocketAddr) -> io::Result<TcpListener> {
    let socket = Socket::new(Domain::for_address(address), Type::STREAM, None)?;
    if address.is_ipv6() {
        // Whatever net.ipv6.bindv6only says.
        socket.set_only_v6(false)?;
    }
    // A restart must not wait for its old connections to expire. On Windows this would share the port instead.
    socket.set_reuse_address(cfg!(unix))?;
    socket.set_nonblocking(true)?;
    socket.bind(&address.into())?;
    socket.listen(BACKLOG)?;
    TcpListener::from_std(socket.into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_wildcard_falls_back_and_only_for_want_of_ipv6() {
        let opened = |address: &str, failure: ErrorKind| {
            let open = |it: SocketAddr| if it.is_ipv6() { Err(failure.into()) } else { Ok(it.to_string()) };
            with_fallback(address.parse().unwrap(), open).ok()
        };
        assert_eq!(opened("[::]:8080", ErrorKind::Unsupported).as_deref(), Some("0.0.0.0:8080"));
        assert_eq!(opened("[::]:8080", ErrorKind::AddrInUse), None);
        assert_eq!(opened("[::1]:8080", ErrorKind::Unsupported), None);
    }
}
