//! The two images that the nodes run, built with no registry: volume-doctor's, and busybox for all else.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use e2e::Object;
use e2e::binary::repository;
use e2e::manifests::IMAGE;
use e2e::process::run;
use serde_json::Value;

use crate::host;

pub const DOCTOR_REPOSITORY: &str = "registry.example/volume-doctor";
pub const ARCHIVES: [&str; 2] = ["volume-doctor.tar", "busybox.tar"];
const MAX_BYTES: u64 = 25_000_000;

/// Idles until it is told to stop, so it also serves as each Pod's pause container. It has a file to mount over.
const BUSYBOX: &str = r#"FROM scratch
COPY bin /bin
COPY Dockerfile /etc/app.conf
CMD ["/bin/sh", "-c", "trap exit TERM; sleep 86400 & wait"]
"#;

/// Leaves the [`ARCHIVES`] in `folder`.
pub async fn build(folder: &Path) -> Result<()> {
    let [doctor, busybox] = ARCHIVES.map(|archive| folder.join(archive));

    let binary = folder.join("binary");
    fs::create_dir(&binary)?;
    let built = static_binary()?;
    fs::copy(&built, binary.join("volume-doctor")).with_context(|| format!("cannot read {}", built.display()))?;
    let image = format!("{DOCTOR_REPOSITORY}:{}", env!("CARGO_PKG_VERSION"));
    let context = format!("--build-context=binary={}", binary.display());
    buildah(folder, repository(), &["build", "--pull-never", &context, "--tag", &image, "."]).await?;
    buildah(folder, folder, &["push", &image, &format!("docker-archive:{}:{image}", doctor.display())]).await?;
    check_minimal(folder, &image, &doctor).await?;

    let context = folder.join("busybox");
    fs::create_dir_all(context.join("bin"))?;
    fs::copy(host::find("busybox")?, context.join("bin/busybox"))?;
    for applet in ["sh", "cat", "sleep"] {
        std::os::unix::fs::symlink("busybox", context.join("bin").join(applet))?;
    }
    fs::write(context.join("Dockerfile"), BUSYBOX)?;
    buildah(folder, &context, &["build", "--pull-never", "--tag", IMAGE, "."]).await?;
    buildah(folder, folder, &["push", IMAGE, &format!("docker-archive:{}:{IMAGE}", busybox.display())]).await?;
    Ok(())
}

async fn check_minimal(folder: &Path, image: &str, archive: &Path) -> Result<()> {
    let size = fs::metadata(archive)?.len();
    ensure!(size <= MAX_BYTES, "the image has {size} bytes uncompressed, and may have {MAX_BYTES}");

    let details: Value = serde_json::from_str(&buildah(folder, folder, &["inspect", "--type=image", image]).await?)?;
    let user = details.text("/OCIv1/config/User");
    ensure!(user.split(':').all(|id| id.parse::<u32>().is_ok_and(|id| id != 0)), "the image runs as {user:?}");

    let container = buildah(folder, folder, &["from", "--pull-never", image]).await?;
    let root = buildah(folder, folder, &["mount", container.trim()]).await?;
    let files: Vec<_> = fs::read_dir(root.trim())?.flatten().map(|entry| entry.file_name()).collect();
    ensure!(files == ["volume-doctor"], "the image holds {files:?}");
    println!("ok: the image holds only the binary, runs as {user} and has {:.1} MB", size as f64 / 1e6);
    Ok(())
}

/// Runs buildah with no network, and with its storage in `folder`.
async fn buildah(folder: &Path, directory: &Path, arguments: &[&str]) -> Result<String> {
    let mut command = Command::new("unshare");
    command.args(["--net", "--mount", "buildah", "--storage-driver=vfs"]).current_dir(directory);
    command.arg("--root").arg(folder.join("storage")).arg("--runroot").arg(folder.join("run")).args(arguments);
    run(command, "").await?.expect_code(0).with_context(|| format!("buildah {}", arguments.join(" ")))
}

/// Built as the Dockerfile builds it, but written elsewhere, so that an ordinary release build stays as it is.
fn static_binary() -> Result<PathBuf> {
    if let Some(chosen) = env::var_os("VOLUME_DOCTOR_STATIC_BIN") {
        return Ok(repository().join(chosen));
    }
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join("volume-doctor-static");
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args("rustc --locked --release --bin volume-doctor -- -C target-feature=+crt-static --emit".split(' '));
    cargo.arg(format!("link={}", path.display())).current_dir(repository());
    // Cargo set these for this test. Build scripts watch them, and would all run again.
    for (name, _) in
        env::vars().filter(|(name, _)| name.starts_with("CARGO_PKG_") || name.starts_with("CARGO_MANIFEST_"))
    {
        cargo.env_remove(name);
    }
    ensure!(cargo.status()?.success(), "the static binary does not build; mend it, or set VOLUME_DOCTOR_STATIC_BIN");
    Ok(path)
}
