//! Keeps a token or certificate current, and with it the client that presents it.

use super::{ApiError, exec_plugin};
use crate::time::Time;
use anyhow::{Context, anyhow};
use base64::prelude::{BASE64_STANDARD, Engine};
use http::HeaderValue;
use kube::{Config, config::ExecConfig};
use secrecy::ExposeSecret;
use std::{
    cell::{Cell, RefCell},
    time::Duration,
};
use tokio::sync::Mutex;

/// The kubelet replaces a Pod's token well before it expires.
const TOKEN_FILE_LASTS: Duration = Duration::from_secs(60);
/// A credential is renewed this long before it expires, and no more often than this, whatever the clocks say.
const MARGIN: Duration = Duration::from_secs(10);

enum Source {
    /// The kubeconfig has the credential, or kube sees to it.
    Fixed,
    TokenFile(String),
    Plugin(Box<ExecConfig>),
}

/// What a request is sent with.
#[derive(Clone)]
pub struct Pass {
    pub client: kube::Client,
    pub authorization: Option<HeaderValue>,
}

pub struct Credentials {
    config: Config,
    source: Source,
    pass: RefCell<Pass>,
    obtained: Cell<Time>,
    due: Cell<Option<Time>>,
    renewing: Mutex<()>,
}

impl Credentials {
    /// It has no deadline, since a plugin may wait for a person to log in.
    pub async fn obtain(mut config: Config) -> anyhow::Result<Self> {
        let user = &mut config.auth_info;
        let authorization = user.token.take().map(|token| bearer(token.expose_secret())).transpose()?;
        let has_certificate = user.client_certificate.is_some() || user.client_certificate_data.is_some();
        let has_own = authorization.is_some() || has_certificate || user.username.is_some();
        let source = match (user.token_file.take(), user.exec.take()) {
            (Some(path), _) => Source::TokenFile(path),
            (None, Some(plugin)) if !has_own => Source::Plugin(plugin.into()),
            _ => Source::Fixed,
        };
        let pass = RefCell::new(Pass { client: client(config.clone())?, authorization });
        let credentials =
            Self { config, source, pass, obtained: Cell::default(), due: Cell::default(), renewing: Mutex::new(()) };
        credentials.renew().await?;
        Ok(credentials)
    }

    pub async fn current(&self) -> Result<Pass, ApiError> {
        let is_due = || self.due.get().is_some_and(|due| due <= Time::local_now());
        if is_due() {
            let _turn = self.renewing.lock().await;
            if is_due() {
                self.renew().await.map_err(|error| ApiError::NoCredentials(format!("{error:#}")))?;
            }
        }
        Ok(self.pass.borrow().clone())
    }

    /// The API server did not accept them, so a later request gets new ones.
    pub fn refused(&self) {
        self.due.set(Some(self.obtained.get() + MARGIN));
    }

    async fn renew(&self) -> anyhow::Result<()> {
        let due = match &self.source {
            Source::Fixed => None,
            Source::TokenFile(path) => {
                let read = std::fs::read_to_string(path).with_context(|| format!("cannot read the token file {path}"));
                let mut pass = self.pass.borrow_mut();
                match read.and_then(|token| bearer(&token)) {
                    Ok(token) => pass.authorization = Some(token),
                    // The file may be in the middle of its replacement.
                    Err(_) if pass.authorization.is_some() => {}
                    Err(error) => return Err(error),
                }
                Some(Time::local_now() + TOKEN_FILE_LASTS)
            }
            Source::Plugin(plugin) => self.ask(plugin).await?,
        };
        self.obtained.set(Time::local_now());
        self.due.set(due.map(|due| due.max(self.obtained.get() + MARGIN)));
        Ok(())
    }

    /// Returns when to ask again.
    async fn ask(&self, plugin: &ExecConfig) -> anyhow::Result<Option<Time>> {
        let issued = exec_plugin::run(plugin).await?;
        let mut pass = self.pass.borrow_mut();
        pass.authorization = issued.token.as_deref().map(bearer).transpose()?;
        if let Some((certificate, key)) = issued.client_certificate_data.zip(issued.client_key_data) {
            let mut config = self.config.clone();
            config.auth_info.client_certificate_data = Some(BASE64_STANDARD.encode(certificate));
            config.auth_info.client_key_data = Some(BASE64_STANDARD.encode(key).into());
            pass.client = client(config)?;
        }
        Ok(issued.expiration_timestamp.map(|expiry| expiry.shifted(-(MARGIN.as_millis() as i64))))
    }
}

fn client(config: Config) -> anyhow::Result<kube::Client> {
    config.try_into().context("cannot set up the client; check the kubeconfig's credentials")
}

fn bearer(token: &str) -> anyhow::Result<HeaderValue> {
    let header = HeaderValue::try_from(format!("Bearer {}", token.trim())).ok().filter(|_| !token.trim().is_empty());
    let mut header = header.ok_or(anyhow!("the token is empty or has several lines; renew your credentials"))?;
    header.set_sensitive(true);
    Ok(header)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn a_token_file_is_read_again_when_due_and_survives_its_replacement() {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, "first\n").unwrap();
        let mut config = Config::new(http::Uri::from_static("http://127.0.0.1"));
        (config.root_cert, config.auth_info.token_file) = (Some(Vec::new()), file.path().to_str().map(Into::into));
        let credentials = Credentials::obtain(config).await.unwrap();
        for (content, is_due, expected) in
            [("second", false, "first"), ("second", true, "second"), ("", true, "second")]
        {
            std::fs::write(&file, content).unwrap();
            assert!(credentials.due.get().is_some());
            credentials.due.update(|due| if is_due { Some(Time::default()) } else { due });
            assert_eq!(credentials.current().await.unwrap().authorization.unwrap(), format!("Bearer {expected}"));
        }
    }
}
