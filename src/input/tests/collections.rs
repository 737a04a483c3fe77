use std::fs;
use std::path::Path;

use super::*;

const BUNDLE: [(&str, &str); 12] = [
    ("b/analysis.json", "{\"broken"),
    ("b/kubelet.log", "MountVolume.SetUp failed for volume \"old\" : long ago"),
    ("b/cluster-resources/custom-resources/nodes.json", "{\"broken"),
    ("b/cluster-resources/events/shop.json", r#"[{"metadata":{"name":"e"}}]"#),
    ("b/cluster-resources/nodes.json", r#"{"metadata":{},"items":[{"metadata":{"name":"n1"}}]}"#),
    ("b/cluster-resources/pods/logs/shop/web/app.log", "{\"broken"),
    ("b/cluster-resources/pods/shop.json", r#"{"kind":"PodList","items":[{"metadata":{"name":"web"}}]}"#),
    ("b/cluster-resources/pvcs/shop.json", "[]"),
    ("b/cluster-resources/pvs-errors.json", r#"["forbidden"]"#),
    ("b/cluster-resources/pvs.json", ""),
    ("b/cluster-resources/storage-classes.json", r#"{"kind":"StorageClassList","items":null}"#),
    ("b/version.yaml", "a: [\n"),
];

fn folder(files: &[(&str, &str)]) -> tempfile::TempDir {
    let root = tempfile::tempdir().unwrap();
    for (name, content) in files {
        let path = root.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    }
    root
}

fn tar(files: &[(&str, &str)]) -> Vec<u8> {
    let mut archive = tar::Builder::new(Vec::new());
    for (name, content) in files {
        let mut header = tar::Header::new_gnu();
        header.set_size(content.len() as u64);
        archive.append_data(&mut header, name, content.as_bytes()).unwrap();
    }
    archive.into_inner().unwrap()
}

fn read_path(path: &Path) -> Result<Seen, String> {
    let mut seen = Seen::default();
    seen.notes = crate::input::read(path, NOW, &mut seen).map_err(|error| error.to_string())?;
    Ok(seen.finished())
}

#[test]
fn a_bundle_gives_its_lists_and_nothing_else() {
    let root = folder(&BUNDLE);
    let inside = root.path().join("b/cluster-resources");
    for seen in [read_path(root.path()).unwrap(), read_path(&inside).unwrap(), read(gzip(&tar(&BUNDLE)))] {
        assert_eq!(seen.names(), ["Event/e", "Node/n1", "Pod/web"]);
        let shop = |kind| (kind, Some("shop".to_owned()));
        let listed = [
            shop(Kind::Event),
            (Kind::Node, None),
            shop(Kind::Pod),
            shop(Kind::PersistentVolumeClaim),
            (Kind::StorageClass, None),
        ];
        assert_eq!(seen.listed, listed);
        assert!(seen.pasted.is_empty() && seen.notes.len() == 1 && seen.notes[0].ends_with("pvs.json"), "{seen:?}");
    }
}

#[test]
fn an_archive_cut_anywhere_is_refused() {
    let archive = tar(&BUNDLE);
    assert!((0..archive.len()).step_by(256).all(|cut| try_read(&archive[..cut]).is_err()));
    let packed = gzip(&archive);
    assert_refused(&packed[..packed.len() - 4], "damaged or cut short");
}

#[test]
fn unrelated_files_are_passed_over_but_a_broken_dump_is_not() {
    let mut files = vec![
        ("a/dump", LIST_YAML),
        ("README.md", "# Notes\n"),
        ("package.json", "{\"name\":\"x\"}"),
        ("shop/web/logs.txt", "MountVolume.SetUp failed for volume \"old\" : long ago"),
        ("a/._dump", "{\"broken"),
    ];
    for seen in [read_path(folder(&files).path()).unwrap(), read(tar(&files))] {
        assert_eq!((seen.objects.len(), seen.pasted.len()), (2, 0));
        assert!(seen.notes[0].contains("README.md") && seen.notes[0].ends_with("package.json"), "{seen:?}");
    }
    assert!(read_path(folder(&files[1..]).path()).unwrap_err().contains("holds no Kubernetes objects"));
    files.push(("cut.json", &LIST_JSON[..60]));
    assert!(read_path(folder(&files).path()).unwrap_err().contains("cut.json, line 5: the input is cut short"));
    assert_refused(tar(&files), "in:cut.json, line 5: the input is cut short");
}

#[cfg(unix)]
#[test]
fn links_are_followed_once() {
    let root = folder(&[("a/dump.yaml", LIST_YAML)]);
    for (target, link) in [("..", "a/up"), ("a/dump.yaml", "again.yaml"), ("self", "self")] {
        std::os::unix::fs::symlink(target, root.path().join(link)).unwrap();
    }
    assert_eq!(read_path(root.path()).unwrap().objects.len(), 2);
}

#[test]
fn a_missing_or_oversized_file_is_refused_unread() {
    let root = folder(&[]);
    let path = root.path().join("dump.json");
    assert!(read_path(&path).unwrap_err().contains("dump.json: does not exist"));
    fs::File::create(&path).unwrap().set_len(crate::input::limits::SOURCE_BYTES + 1).unwrap();
    assert!(read_path(&path).unwrap_err().contains("over the size limit of 4 GiB"));
}

fn failure(attachment: &str) -> String {
    format!("I0601 11:00:00.000001 1 csi_handler.go:9] Error processing \"{attachment}\": failed to attach: no\n")
}

fn failing(seen: &Seen) -> Vec<&str> {
    let mut names: Vec<_> = seen.troubles.iter().map(|trouble| &*trouble.about.attachment).collect();
    names.sort();
    names
}

#[test]
fn the_logs_of_a_collection_are_read_and_whatever_they_hold_fails_nothing() {
    let (first, endless) = (failure("csi-1"), failure("csi-2") + &failure("csi-3") + &"x".repeat(17 << 20));
    let marked =
        format!("==== START logs for container a of pod b/c ====\n{}==== END logs for container a\n", failure("csi-4"));
    let logs = [
        ("b/kube-system/ctl-0/csi-attacher.log.1", &*first),
        ("b/logs/endless.log", &endless),
        ("b/kube-system/ctl-0/logs.txt", &marked),
        ("b/logs/app", "{\"broken\n---\na: ["),
    ];
    for objects in [&BUNDLE[..], &[("b/dump.log", LIST_YAML)]] {
        let files = [&logs, objects].concat();
        for seen in [read_path(folder(&files).path()).unwrap(), read(tar(&files))] {
            assert_eq!(failing(&seen), ["csi-1", "csi-2", "csi-3", "csi-4"]);
            assert!(seen.objects.len() >= 2 && seen.pasted.is_empty(), "{seen:?}");
        }
    }
}

#[test]
fn the_logs_between_the_lists_of_a_cluster_dump_are_read() {
    let marks = ["START", "END"].map(|mark| format!("==== {mark} logs for container a of pod b/c ====\n"));
    let seen = read([LIST_JSON, &marks[0], &failure("csi-1"), &marks[1], LIST_JSON].concat());
    assert_eq!((failing(&seen), seen.objects.len()), (vec!["csi-1"], 4));
}

#[test]
fn a_long_log_keeps_its_first_error_and_its_last() {
    let noise = format!("I0601 11:00:00.000002 1 main.go:9] {}\n", "x".repeat(1000)).repeat(3000);
    assert_eq!(failing(&read(failure("csi-1") + &noise + &failure("csi-2"))), ["csi-1", "csi-2"]);
}

#[test]
fn a_date_without_a_year_is_in_the_past() {
    let seen = read(failure("csi-1").replace("I0601", "I1231"));
    assert_eq!(
        (seen.troubles[0].last().to_string().as_str(), seen.troubles[0].is_dated),
        ("2025-12-31T11:00:00Z", false)
    );
}
