//! Just enough of HTTP/2 to serve gRPC calls that are unary, uncompressed and smaller than a frame.
//!
//! The h2 crate, and so hyper and tonic, cannot register a plugin: the kubelet sends the socket's path as the
//! request's authority, which h2 rejects.

use std::collections::HashMap;

use anyhow::{Context, Result, anyhow};
use futures::StreamExt;
use futures::stream::FuturesUnordered;
use loona_hpack::{Decoder, Encoder};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::{UnixListener, UnixStream};

const PREFACE_LENGTH: usize = 24;
/// Before each message: a flag for compression, and its length.
const PREFIX_LENGTH: usize = 5;

const DATA: u8 = 0;
const HEADERS: u8 = 1;
const SETTINGS: u8 = 4;

const ACK: u8 = 1;
const END_STREAM: u8 = 1;
const END_HEADERS: u8 = 4;

/// `handler` takes a method's path and an encoded message, and returns an encoded message.
pub async fn serve(listener: UnixListener, handler: impl AsyncFn(&str, &[u8]) -> Result<Vec<u8>>) -> Result<()> {
    let mut connections = FuturesUnordered::new();
    loop {
        tokio::select! {
            accepted = listener.accept() => connections.push(converse(Connection(accepted?.0), &handler)),
            Some(outcome) = connections.next() => outcome.unwrap_or_else(|error| eprintln!("{error:#}")),
        }
    }
}

/// Ignores flow control, since a kubelet makes a new connection for every call or two.
async fn converse(mut connection: Connection, handler: &impl AsyncFn(&str, &[u8]) -> Result<Vec<u8>>) -> Result<()> {
    connection.0.read_exact(&mut [0; PREFACE_LENGTH]).await?;
    connection.send(SETTINGS, 0, 0, &[]).await?;
    let mut decoder = Decoder::new();
    let mut methods = HashMap::new();
    while let Ok((kind, flags, stream, payload)) = connection.receive().await {
        match kind {
            SETTINGS if flags & ACK == 0 => connection.send(SETTINGS, ACK, 0, &[]).await?,
            HEADERS => {
                let headers = decoder.decode(&payload).map_err(|error| anyhow!("bad headers: {error:?}"))?;
                let (_, path) = headers.into_iter().find(|(name, _)| name == b":path").context("no path")?;
                methods.insert(stream, String::from_utf8(path)?);
            }
            DATA if payload.len() >= PREFIX_LENGTH => {
                let method = methods.remove(&stream).context("a message is split over frames")?;
                let outcome = handler(&method, &payload[PREFIX_LENGTH..]).await;
                eprintln!("{method}: {:?}", outcome.as_ref().map(drop));
                connection.answer(stream, outcome).await?;
            }
            _ => {}
        }
    }
    Ok(())
}

struct Connection(UnixStream);

impl Connection {
    async fn answer(&mut self, stream: u32, outcome: Result<Vec<u8>>) -> Result<()> {
        let head = encode([(":status", "200"), ("content-type", "application/grpc")]);
        self.send(HEADERS, END_HEADERS, stream, &head).await?;
        let (status, text) = match outcome {
            Ok(message) => {
                let length = u32::try_from(message.len())?.to_be_bytes();
                self.send(DATA, 0, stream, &[&[0][..], &length, &message].concat()).await?;
                ("0", String::new())
            }
            Err(error) => ("13", format!("{error:#}").escape_default().to_string()),
        };
        let trailers = encode([("grpc-status", status), ("grpc-message", &text)]);
        self.send(HEADERS, END_HEADERS | END_STREAM, stream, &trailers).await
    }

    /// A frame's kind, flags, stream and payload.
    async fn receive(&mut self) -> Result<(u8, u8, u32, Vec<u8>)> {
        let length_and_kind = self.0.read_u32().await?;
        let (flags, stream) = (self.0.read_u8().await?, self.0.read_u32().await?);
        let mut payload = vec![0; length_and_kind as usize >> 8];
        self.0.read_exact(&mut payload).await?;
        Ok((length_and_kind as u8, flags, stream, payload))
    }

    async fn send(&mut self, kind: u8, flags: u8, stream: u32, payload: &[u8]) -> Result<()> {
        let length = u32::try_from(payload.len())?.to_be_bytes();
        Ok(self.0.write_all(&[&length[1..], &[kind, flags], &stream.to_be_bytes(), payload].concat()).await?)
    }
}

fn encode(headers: [(&str, &str); 2]) -> Vec<u8> {
    Encoder::new().encode(headers.map(|(name, value)| (name.as_bytes(), value.as_bytes())))
}
