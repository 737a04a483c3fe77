use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::os::unix::fs::PermissionsExt;
use std::sync::{Arc, MutexGuard};
use std::thread;

use flate2::{Compression, write::GzEncoder};
use sha2::{Digest, Sha256};
use tempfile::TempDir;

use super::*;

/// A toolbox whose release sites are one loopback server.
struct Fixture {
    toolbox: Toolbox,
    site: Arc<Mutex<Site>>,
    folder: TempDir,
    _turn: MutexGuard<'static, ()>,
}

#[derive(Default)]
struct Site {
    files: BTreeMap<String, Vec<u8>>,
    requests: usize,
}

impl Fixture {
    fn new() -> Self {
        // A program that one thread is writing cannot be run while another thread forks.
        static TURN: Mutex<()> = Mutex::new(());
        let turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
        let folder = TempDir::new().unwrap();
        let site = Arc::default();
        let url = serve(Arc::clone(&site));
        let toolbox = Toolbox {
            kubernetes: "1.30.3".into(),
            chosen_folder: None,
            search_path: vec![folder.path().into()],
            cache: folder.path().join("cache"),
            allow_packages: true,
            sites: Sites { kubernetes: url.clone(), etcd: url.clone(), helm: url.clone(), prometheus: url },
        };
        Self { toolbox, site, folder, _turn: turn }
    }

    /// Publishes a release. In `sums`, SUM and FILE stand for its real sum and name.
    fn publish(&self, tool: Tool, content: Vec<u8>, sums: &str) {
        let (url, sums_url) = self.toolbox.sites.urls(tool, self.toolbox.version(tool)).unwrap();
        let sums = sums.replace("SUM", &format!("{:x}", Sha256::digest(&content)));
        let sums = sums.replace("FILE", url.rsplit('/').next().unwrap());
        self.site.lock().unwrap().files.extend([(url, content), (sums_url, sums.into_bytes())]);
    }

    fn put_on_path(&self, name: &str, content: &[u8]) -> PathBuf {
        let path = self.folder.path().join(name);
        fs::write(&path, content).unwrap();
        fs::set_permissions(&path, fs::Permissions::from_mode(0o755)).unwrap();
        path
    }

    fn publish_prometheus(&self) {
        let release = archive(&["release/prometheus", "release/promtool"], &program(PROMETHEUS));
        self.publish(Tool::Prometheus, release, "0000  other.zip\nSUM  FILE\n");
    }

    /// An apt whose package holds both programs, at this version.
    fn package_prometheus(&self, version: &str) {
        let packed = self.put_on_path("packed", &program(version));
        let extract = format!("mkdir -p usr/bin; cp {0} usr/bin/prometheus; cp {0} usr/bin/promtool", packed.display());
        self.put_on_path("apt-get", b"#!/bin/sh\ntouch prometheus.deb\n");
        self.put_on_path("dpkg-deb", format!("#!/bin/sh\n{extract}\n").as_bytes());
    }

    fn gets_prometheus(&self, version: &str) {
        for tool in [Tool::Promtool, Tool::Prometheus] {
            assert_eq!(fs::read(self.toolbox.get(tool).unwrap()).unwrap(), program(version));
        }
    }

    fn error(&self, tool: Tool) -> String {
        format!("{:#}", self.toolbox.get(tool).unwrap_err())
    }
}

fn serve(site: Arc<Mutex<Site>>) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("http://{}", listener.local_addr().unwrap());
    let base = url.clone();
    thread::spawn(move || {
        for mut stream in listener.incoming().flatten() {
            let head: Vec<_> =
                BufReader::new(&stream).lines().map_while(Result::ok).take_while(|l| !l.is_empty()).collect();
            let mut site = site.lock().unwrap();
            site.requests += 1;
            let file = site.files.get(&format!("{base}{}", head[0].split(' ').nth(1).unwrap()));
            let (code, body) = file.map_or((404, &[][..]), |body| (200, body));
            write!(stream, "HTTP/1.0 {code} -\r\nContent-Length: {}\r\n\r\n", body.len()).unwrap();
            stream.write_all(body).unwrap();
        }
    });
    url
}

fn program(version: &str) -> Vec<u8> {
    format!("#!/bin/sh\necho 'Version: v{version}+build'\n").into_bytes()
}

fn archive(paths: &[&str], content: &[u8]) -> Vec<u8> {
    let mut builder = tar::Builder::new(GzEncoder::new(Vec::new(), Compression::fast()));
    for (path, content) in
        [("release/README.md", &b"read me"[..])].into_iter().chain(paths.iter().map(|path| (*path, content)))
    {
        let mut header = tar::Header::new_gnu();
        header.set_size(content.len() as u64);
        builder.append_data(&mut header, path, content).unwrap();
    }
    builder.into_inner().unwrap().finish().unwrap()
}

#[test]
fn concurrent_callers_share_one_download() {
    let fixture = Fixture::new();
    fixture.publish(Tool::Kubectl, program("1.30.3"), "SUM");
    let toolbox = &fixture.toolbox;
    thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| assert_eq!(fs::read(toolbox.get(Tool::Kubectl).unwrap()).unwrap(), program("1.30.3")));
        }
    });
    assert_eq!(fixture.site.lock().unwrap().requests, 2, "the program and its checksum");
}

#[test]
fn archives_are_unpacked() {
    let fixture = Fixture::new();
    fixture.publish(Tool::Etcd, archive(&["release/etcd"], &program(ETCD)), "0000  other.zip\nSUM  FILE\n");
    fixture.publish(Tool::Helm, archive(&["release/helm"], &program(HELM)), "SUM  FILE\n");
    assert_eq!(fs::read(fixture.toolbox.get(Tool::Etcd).unwrap()).unwrap(), program(ETCD));
    assert_eq!(fs::read(fixture.toolbox.get(Tool::Helm).unwrap()).unwrap(), program(HELM));
}

#[test]
fn a_download_without_a_matching_checksum_is_not_kept() {
    let fixture = Fixture::new();
    for (sums, complaint) in [("0000", "0000 was published"), ("SUM  another-file", "no checksum"), ("", "no checksum")]
    {
        fixture.publish(Tool::Kubectl, program("1.30.3"), sums);
        let error = fixture.error(Tool::Kubectl);
        assert!(error.contains(complaint), "{error}");
        assert_eq!(fs::read_dir(fixture.toolbox.cache.join("kubernetes-client-1.30.3/bin")).unwrap().count(), 0);
    }
}

#[test]
fn a_missing_release_names_the_remedy() {
    let error = Fixture::new().error(Tool::Scheduler);
    assert!(error.contains("404") && error.contains("VOLUME_DOCTOR_E2E_TOOLS"), "{error}");
}

#[test]
fn a_program_on_path_must_have_the_pinned_version_unless_it_was_chosen() {
    let mut fixture = Fixture::new();
    fixture.publish(Tool::Kubectl, program("1.30.3"), "SUM");
    let on_path = fixture.put_on_path("kubectl", &program("1.30.3"));
    assert_eq!(fixture.toolbox.get(Tool::Kubectl).unwrap(), on_path);

    fixture.put_on_path("kubectl", &program("1.30.31"));
    assert!(fixture.toolbox.get(Tool::Kubectl).unwrap().starts_with(&fixture.toolbox.cache));

    fixture.toolbox.chosen_folder = Some(fixture.folder.path().into());
    assert_eq!(fixture.toolbox.get(Tool::Kubectl).unwrap(), on_path);
}

#[test]
fn conda_comes_first_and_its_failure_names_the_way_around() {
    let mut fixture = Fixture::new();
    fixture.publish(Tool::Kubectl, program("1.30.3"), "SUM");
    fixture.put_on_path("mamba", b"#!/bin/sh\necho nothing provides it >&2; exit 1\n");
    let error = fixture.error(Tool::Kubectl);
    assert!(error.contains("nothing provides it") && error.contains("VOLUME_DOCTOR_E2E_DOWNLOAD"), "{error}");

    fixture.toolbox.allow_packages = false;
    fixture.toolbox.get(Tool::Kubectl).unwrap();
}

#[test]
fn prometheus_and_promtool_come_from_one_download_even_beside_conda() {
    let fixture = Fixture::new();
    fixture.publish_prometheus();
    fixture.put_on_path("mamba", b"#!/bin/sh\nexit 1\n");
    fixture.gets_prometheus(PROMETHEUS);
    assert_eq!(fixture.site.lock().unwrap().requests, 2, "the archive and its checksum");
}

#[test]
fn a_prometheus_on_path_need_only_be_new_enough() {
    let fixture = Fixture::new();
    fixture.publish_prometheus();
    for (version, will_do) in [("2.40.0", true), ("3.5.0", true), ("2.39.9", false), ("2.5.0", false)] {
        let on_path = fixture.put_on_path("promtool", &program(&format!("{version}, built with go9.9.9")));
        assert_eq!(fixture.toolbox.get(Tool::Promtool).unwrap() == on_path, will_do, "{version}");
    }
}

#[test]
fn the_distributions_prometheus_comes_first_unless_it_is_too_old() {
    for (packaged, installed) in [("2.45.3", "2.45.3"), ("2.31.2", PROMETHEUS)] {
        let fixture = Fixture::new();
        fixture.publish_prometheus();
        fixture.package_prometheus(packaged);
        fixture.gets_prometheus(installed);
    }
}

#[test]
fn a_prometheus_that_cannot_be_had_names_each_failure_and_the_remedy() {
    let fixture = Fixture::new();
    fixture.package_prometheus("2.45.3");
    fixture.put_on_path("apt-get", b"#!/bin/sh\necho no such package >&2; exit 1\n");
    let error = fixture.error(Tool::Promtool);
    for phrase in ["promtool 2.40 or later", "put it on PATH", "no such package", "404"] {
        assert!(error.contains(phrase), "{error}");
    }
}
