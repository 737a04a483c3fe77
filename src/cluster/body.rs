//! Reads the body of an answer to its end.

use super::ApiError;
use flate2::write::GzDecoder;
use http::{Response, header::CONTENT_ENCODING};
use http_body_util::BodyExt;
use kube::client::Body;
use std::io::Write;

pub async fn read(answer: Response<Body>, bytes: &mut Vec<u8>) -> Result<(), ApiError> {
    bytes.clear();
    if answer.headers().get(CONTENT_ENCODING).is_none_or(|encoding| encoding != "gzip") {
        return copy(answer.into_body(), bytes).await;
    }
    let mut decoder = GzDecoder::new(bytes);
    copy(answer.into_body(), &mut decoder).await?;
    decoder.try_finish().map_err(|_| ApiError::Garbled)
}

async fn copy(mut body: Body, sink: &mut impl Write) -> Result<(), ApiError> {
    while let Some(frame) = body.frame().await {
        let frame = frame.map_err(|_| ApiError::Interrupted)?;
        sink.write_all(frame.data_ref().map_or(&[], |data| data)).map_err(|_| ApiError::Garbled)?;
    }
    Ok(())
}
