use super::{FileError::*, *};

fn on_data(output: &str) -> Option<FileError> {
    last_error(output, |path| path.starts_with(&["data"]).then_some(())).map(|(error, ())| error)
}

#[test]
fn programs_word_the_same_errors_in_many_ways() {
    for (error, output) in [
        (NoSpace, "panic: write /data/wal/0001: no space left on device\n\ngoroutine 1 [running]:\n\t/src/main.go:9"),
        (NoSpace, "  File \"/app/x.py\", line 3\nOSError: [Errno 28] No space left on device: '/data/x'"),
        (NoSpace, "OSError: [Errno 28] No space left on device: '/tmp/x' -> '/data/x'"),
        (NoSpace, "java.nio.file.FileSystemException: /data/x: No space left on device\n\tat a.B.c(B.java:1)"),
        (NoSpace, "Error: ENOSPC: no space left on device, open '/data/x'\n  code: 'ENOSPC',\n  path: '/data/x'"),
        (
            NoSpace,
            "FATAL:  could not write lock file \"/data/postmaster.pid\": No space left on device\nLOG:  shut down",
        ),
        (NoSpace, "[ERROR] mysqld: Disk is full writing '/data/binlog.1' (OS errno 28)\n[ERROR] Aborting"),
        (NoSpace, r#"{"level":"fatal","caller":"/src/db.go:12","error":"write \/data\/x: no space left on device"}"#),
        (NoSpace, "\u{1b}[31mERROR\u{1b}[0m file:///data/x: No space left on device (os error 28)"),
        (OverQuota, "cp: error writing ‘/data/x’: Disk quota exceeded"),
        (ReadOnly, "java.io.FileNotFoundException: /data/x.lock (Read-only file system)"),
        (ReadOnly, "nginx: [emerg] mkdir() \"/data/tmp\" failed (30: Read-only file system)"),
        (ReadOnly, "/entrypoint.sh: line 4: /data/pid: Read-only file system"),
        (ReadOnly, "touch: /data/x: Read-only file system\nGF_PATHS_DATA='/data' is not writable."),
        (Denied, "GF_PATHS_DATA='/data' is not writable.\nmkdir: can't create directory '/data/p': Permission denied"),
        (
            Denied,
            "1:M # Failed opening the temp RDB file t.rdb (in server root dir /data) for saving: Permission denied",
        ),
        (Denied, "Caused by: java.nio.file.AccessDeniedException: /data/nodes"),
        (Denied, "mysqld: Can't create/write to file '/data/is_writable' (Errcode: 13)"),
        (Denied, "System.UnauthorizedAccessException: Access to the path '/data/keys' is denied."),
        (Denied, "level=error msg=\"Error opening query log\" file=/data/q err=\"open /data/q: permission denied\""),
        (NotPermitted, "chown: changing ownership of '/data/': Operation not permitted"),
        (NotPermitted, "FATAL:  data directory \"/data/pg\" has wrong ownership"),
        (NotWritable, "GF_PATHS_DATA='/data' is not writable.\nYou may have issues with file permissions"),
        (NotWritable, "Error: cannot start, since there is no write access to /data."),
    ] {
        assert_eq!(on_data(output), Some(error), "{output}");
    }
}

#[test]
fn an_error_that_is_not_about_a_file_on_the_volume_does_not_count() {
    for output in [
        "write /data2/x: no space left on device",
        "write /var/data/x: no space left on device",
        "write data/x: no space left on device",
        "write /data/../tmp/x: no space left on device",
        "opening /data/x\nno space left on device",
        "loaded /data/config, but open /etc/key: permission denied",
        "/data/run.sh: line 3: out.txt: Read-only file system",
        "OSError: [Errno 28] No space left on device: '/data/x' -> '/tmp/x'",
        "fetch https://example.com/data/x: permission denied",
        "fetch http://data/x: permission denied",
        "GET /data/x: permission denied",
        "Error: ENOSPC: System limit for number of file watchers reached, watch '/data/src'",
        "dial unix /data/app.sock: connect: permission denied",
        "exec /data/run.sh: permission denied",
        "AccessDeniedException: User app may not get parameter /data/key",
        "cannot parse /data/ENOSPC.txt",
    ] {
        assert_eq!(on_data(output), None, "{output}");
    }
}

#[test]
fn an_error_that_the_program_got_over_does_not_count() {
    for output in [
        "WARN cannot write /data/cache: permission denied",
        "open /data/cache: permission denied, continuing without it",
        "chmod: changing permissions of '/data': Operation not permitted\nError: the license has expired",
        "open /data/cache: permission denied\ndial tcp 10.0.0.1:5432: connection refused",
        "open /data/cache: permission denied\nopen /tmp/x: read-only file system",
    ] {
        assert_eq!(on_data(output), None, "{output}");
    }
    assert_eq!(on_data(&format!("open /data/x: permission denied{}", "\nserved".repeat(LAST_LINES))), None);
}

#[test]
fn our_own_words_read_back() {
    for error in [NoSpace, OverQuota, ReadOnly, Denied, NotPermitted, NotWritable] {
        assert_eq!(on_data(&format!("/data: {}", error.words())), Some(error));
    }
}
