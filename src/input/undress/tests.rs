use crate::input::tests::{Seen, read};
use crate::kind::Kind;

const DESCRIBED: &str = r#"Name:             web-0
Namespace:        shop
Node:             n1/192.0.2.1
Status:           Pending
Volumes:
  data:
    Type:       PersistentVolumeClaim (a reference to a PersistentVolumeClaim in the same namespace)
    ClaimName:  data-web-0
QoS Class:       BestEffort
Events:
  Type     Reason       Age               From               Message
  ----     ------       ----              ----               -------
  Normal   Scheduled    9m                default-scheduler  Successfully assigned shop/web-0 to n1
  Warning  FailedMount  5m                kubelet            Unable to attach or mount volumes: unmounted volumes=[data], unattached volumes=[data]: timed out waiting for the condition
  Warning  FailedMount  1m (x8 over 9m)   kubelet            MountVolume.SetUp failed for volume "pvc-0e357584-35d7-449c-a456-30c7f813d064" : mount failed: exit status 32
Mounting command: mount
Mounting arguments: -t nfs 192.0.2.9:/a /var/lib/kubelet/pods/0e357584-35d7-449c-a456-30c7f813d064/volumes/kubernetes.io~nfs/pvc-0e357584-35d7-449c-a456-30c7f813d064
Output: mount: bad option; for several filesystems (e.g. nfs, cifs) you might need a /sbin/mount.<type> helper program.
"#;

const TABLE: &str = r#"LAST SEEN   TYPE      REASON               OBJECT      MESSAGE
9m          Normal    Scheduled            pod/web-0   Successfully assigned shop/web-0 to n1
2m          Warning   FailedAttachVolume   pod/web-0   AttachVolume.Attach failed for volume "pv-1" : rpc error: code = NotFound desc = the disk "d-1" was not found in this zone & region
1m          Warning   FailedMount          pod/db-0    MountVolume.SetUp failed for volume "tls" : secret "db-tls" not found
"#;

const YAML: &str = r#"apiVersion: v1
items:
- apiVersion: v1
  kind: Pod
  metadata:
    name: web-0
    resourceVersion: "7"
  status:
    conditions:
    - message: '0/2 nodes are available: persistentvolumeclaim "data" not found. preemption: 0/2 nodes are available: 2 Preemption is not helpful for scheduling.'
      status: "False"
kind: List
metadata:
  resourceVersion: ""
"#;

const JSON: &str = r#"{
    "apiVersion": "v1",
    "kind": "Pod",
    "metadata": {"name": "web-0"},
    "status": {
        "message": "0/2 nodes are available: persistentvolumeclaim \"data\" not found. preemption: 0/2 nodes are available: 2 Preemption is not helpful"
    }
}
"#;

const LOG: &str = r#"I0601 11:00:00.000001       1 csi_handler.go:251] "Attaching" VolumeAttachment="csi-1" driver="disk.example.com"
I0601 11:00:01.000001       1 csi_handler.go:234] "Error processing" VolumeAttachment="csi-1" err="failed to attach: rpc error: code = NotFound desc = the disk d-1 was not found in this zone, nor in any other"
"#;

type Dress = fn(&str) -> String;

fn each_line(text: &str, dress: impl Fn(&str) -> String) -> String {
    text.lines().map(|line| dress(line) + "\n").collect()
}

fn prefixed(prefix: &str, text: &str) -> String {
    each_line(text, |line| format!("{prefix}{line}").trim_end().into())
}

fn cut(width: usize, text: &str) -> String {
    each_line(text, |line| {
        Vec::from_iter(line.chars()).chunks(width).map(String::from_iter).collect::<Vec<_>>().join("\n")
    })
}

fn wrapped(width: usize, text: &str) -> String {
    each_line(text, |mut rest| {
        let mut lines = Vec::new();
        while let Some(at) = rest.get(..=width).and_then(|line| line.rfind(' ').or(rest.find(' '))) {
            lines.push(rest[..at].trim_end());
            rest = rest[at..].trim_start();
        }
        lines.push(rest);
        lines.join("\n")
    })
}

fn screen(title: &str, width: usize, text: &str) -> String {
    let body = each_line(&cut(width, text), |line| format!("│ {line:width$} │"));
    format!(" Context: lab     <0> all\n┌─{title:─^width$}─┐\n{body}└─{:─^width$}─┘\n  <pod>   <describe>\n", "")
}

fn reply(text: &str) -> String {
    format!("Passing this on.\n\nOn Monday, Kim wrote:\n{}Thanks,\nSam\n", prefixed("> ", text))
}

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('"', "&quot;").replace('\'', "&#39;").replace('<', "&lt;").replace('>', "&gt;")
}

fn page(text: &str) -> String {
    format!(
        "<HTML>\n<HEAD><style>\np {{\n}}\n</style></HEAD>\n<H1>Stuck</H1>\n<PRE>{}</PRE>\n<p>Next</p></HTML>\n",
        escaped(text)
    )
}

fn github(text: &str) -> String {
    prefixed(
        "2026-06-01T11:59:02.4100731Z ",
        &format!("##[endgroup]\n{text}##[error]Process completed with exit code 1."),
    )
}

/// What was read, without the white space in messages, which the model drops too.
fn outcome(text: &str) -> String {
    let Seen { objects, pasted, .. } = read(text);
    format!("{objects:?} {pasted:?}").replace("\\n", " ")
}

#[test]
fn every_form_in_every_dress_gives_what_it_gives_bare() {
    let dresses: [Dress; 31] = [
        reply,
        |text| reply(&reply(text)),
        |text| prefixed(">>", text),
        escaped,
        page,
        |text| page(&reply(text)),
        |text| page(&reply(&wrapped(72, text))),
        |text| wrapped(76, text),
        |text| wrapped(78, &reply(text)),
        |text| cut(80, text),
        |text| screen(" Logs(shop/web-0) ", 90, text),
        |text| reply(&screen(" Logs(shop/web-0) ", 101, text)),
        |text| prefixed("    ", &screen("", 300, text)),
        |text| each_line(text, |line| format!("{line:250}")),
        |text| cut(76, &screen("", 150, text)),
        |text| reply(&wrapped(78, &prefixed("> ", text))),
        |text| cut(143, text),
        |text| cut(144, text),
        |text| prefixed("e2e-1  | ", text),
        github,
        |text| reply(&github(text)),
        |text| page(&wrapped(100, &github(text))),
        |text| prefixed("test\tShow the Pods\t2026-06-01T11:59:02.4100731Z ", text),
        |text| prefixed("2026-06-01T11:59:02.410073Z 01O ", text),
        |text| prefixed("[2026-06-01T11:59:02.410Z] ", text),
        |text| prefixed("[2026-06-01T11:59:02.410Z] [e2e] ", text),
        |text| prefixed("11:59:02  ", text),
        |text| prefixed("[11:59:02] :\t [Step 3/5] ", text),
        |text| prefixed("[11:59:02]W: [Step 3/5] ", text),
        |text| prefixed("2026-06-01T13:59:02.410073123+02:00 ", text),
        |text| prefixed("    logger.go:42: 11:59:02 | restore/2-assert | ", text),
    ];
    let mut wrong = Vec::new();
    for bare in [DESCRIBED, TABLE, YAML, JSON, LOG] {
        let expected = outcome(bare);
        for text in dresses.iter().map(|dress| dress(bare)) {
            let got = std::panic::catch_unwind(|| outcome(&text)).unwrap_or_default();
            if got != expected {
                wrong.push(format!("{text}\n{}", undressed(&text)));
            }
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("=====\n"));
}

fn undressed(text: &str) -> String {
    String::from_utf8(super::text(Box::new(text.as_bytes())).ahead(usize::MAX).unwrap().to_vec()).unwrap()
}

#[test]
fn a_dumps_strings_never_change() {
    let dump = "apiVersion: v1\ndata:\n  a: 'x &quot;y&quot; > z'\n  b: |\n    > quoted\n    <pre>\n    │ boxed │\n    \
                11:59:02 apiVersion: v1\n    Type  Message  Count\nkind: ConfigMap\nmetadata:\n  \
                selfLink: /api/v1/namespaces/shop/configmaps/a-name-that-makes-the-longest-line\nimmutable: true\n";
    assert_eq!(undressed(dump), dump);
    assert_eq!(undressed(&prefixed("> ", dump)), dump);
    assert_eq!(undressed(&format!("> Why?\n\n{dump}")), format!("Why?\n\n{dump}"));
}

#[test]
fn the_rest_of_a_dumps_line_may_look_like_a_key_or_like_kubectls_error() {
    let first = "kind: Event\nmessage: 'AttachVolume.Attach failed for volume \"pv-1\" : the call ended in rpc";
    for rest in ["error: code = Internal desc = no'\n", "failed: exit status 32'\n"] {
        assert_eq!(undressed(&format!("{first}\n{rest}")), format!("{first} {rest}"));
    }
    for own in ["error: the server doesn't have a resource type\n", "status: {a: b, c: d}\n", "This is all of it.\n"] {
        assert_eq!(undressed(&format!("{first}'\n{own}")), format!("{first}'\n{own}"));
    }
}

#[test]
fn a_logs_own_times_stay() {
    for log in [
        "2026-06-01T11:00:00+0000 n1 kubelet[7]: E0601 11:00:00.1 7 a.go:1] failed\n2026-06-01T11:00:00+0000 n1 kubelet[7]: Mounting command: mount\n",
        "2026-06-01T11:00:00.123456789Z E0601 11:00:00.1 7 a.go:1] failed\n",
        "2026-06-01T11:00:00.123456789Z stderr F E0601 11:00:00.1 7 a.go:1] failed\n",
        "[pod/a/b] 2026-06-01T11:00:00.123456789Z E0601 11:00:00.1 7 a.go:1] failed\n",
        "2026-06-01T11:00:00.123Z ERROR failed\n",
        "2026/06/01 11:00:00 failed\n",
        "E0601 11:00:00.1 7 a.go:1] \"Failed\" err=<\n\tno\n> pod=\"a/b\"\n",
        "2026-06-01T11:00:00Z   2026-06-01T11:05:00Z   3   Warning   FailedMount   no\n",
    ] {
        assert_eq!(undressed(log), log);
        assert_eq!(undressed(&prefixed("[2026-06-01T11:59:02.410Z] ", log)), log);
    }
}

#[test]
fn tables_are_read_by_their_heading() {
    let message = "MountVolume.SetUp failed for volume \"tls\" : secret \"web-tls\" not found";
    let expected = outcome(&format!("shop 1m (x4 over 9m) Warning FailedMount pod/web-0 {message}"));
    let k9s = format!(
        "NAMESPACE↑ LAST SEEN TYPE    REASON      OBJECT    SOURCE  {:70} FIRST SEEN COUNT\n\
         shop              1m Warning FailedMount pod/web-0 kubelet MSG         9m     4",
        "MESSAGE"
    );
    for table in [
        "Type\tMessage\tNamespace\tInvolved Object\tSource\tCount\tAge\tLast Seen\nWarning\tMSG\tshop\tPod: web-0\tkubelet\t4\t9m\t1m",
        "Namespace  Last Seen  Type  Reason  Object  Message  First Seen  Count\nshop  1 min ago  Warning  FailedMount  Pod web-0  MSG  9 mins ago  4",
        "| Message | Reason | Name | Namespace | First seen | Last seen | Count |\n|---|:--|--|--|--|--|--|\n| `MSG` | FailedMount | web-0 | shop | 9m | 1m | 4 |",
        "Namespace | Object | Message | Count | Age | Last Seen\n--- | --- | ---\nshop | pod/web-0 | MSG | 4 | 9m | 1m",
        "+----+\n| NAMESPACE | LAST SEEN | TYPE | REASON | OBJECT | MESSAGE |\n+====+\n| shop | 1m (x4 over 9m) | Warning | FailedMount | pod/web-0 | MountVolume.SetUp failed for volume |\n\
         |  |  |  |  |  | \"tls\" : secret \"web-tls\" not found |\n+----+",
        "┌──┬──┐\n│ Namespace │ Object │ Message │ Count │ Age │ Last Seen │\n├──┼──┤\n│ shop │ pod/web-0 │ MSG │ 4 │ 9m │ 1m │\n└──┴──┘",
        &k9s,
    ] {
        let table = table.replace("MSG", message);
        for text in [reply(&table), screen(" Events(all)[1] ", 200, &table), table] {
            assert_eq!(outcome(&text), expected, "{text}\n{}", undressed(&text));
        }
    }
}

#[test]
fn a_consoles_cards_and_cells_become_rows() {
    let failed = "MountVolume.SetUp failed for volume \"tls\" : mount failed\nMounting command: mount";
    let card = |more: &str| {
        format!("PodPweb-0\nNamespaceNSshop\nJun 1, 2026, 11:29 AM\nGenerated from kubelet on n1\n{more}\n")
    };
    let row = |rest: &str| format!("shop 2026-06-01T11:29:00Z {rest}\n");
    let rows = row(&format!("Warning FailedMount pod/web-0 kubelet, n1 {failed}"))
        + &row("Normal Started pod/web-0 kubelet, n1 Started container web");
    let cards = card("Started container web") + &card(&format!("9 times in the last 6 minutes\n{failed}"));
    assert_eq!(outcome(&cards), outcome(&rows));
    let cells = "Events\nType\nReason\nAge\nMessage\nWarning\nFailedMount\n2m\nno disk\n";
    assert_eq!(outcome(cells), outcome("2m Warning FailedMount no disk"));
}

#[test]
fn a_screens_title_names_what_has_scrolled_out_of_it() {
    let events = &DESCRIBED[DESCRIBED.find("  Warning").unwrap()..];
    for text in [screen(" Describe(shop/web-0) ", 90, events), screen(" Events(shop)[1] ", 300, TABLE)] {
        let Seen { pasted, .. } = read(&text);
        let pods = || pasted.iter().filter(|(kind, _)| *kind == Kind::Pod).map(|(_, pod)| &pod["metadata"]);
        assert!(pods().all(|pod| pod["namespace"] == "shop") && pods().any(|pod| pod["name"] == "web-0"), "{pasted:?}");
    }
}

#[test]
fn a_dressed_dump_streams_across_blocks() {
    let lines = format!("    {}\n", "word ".repeat(200)).repeat(2500);
    let dump = format!("apiVersion: v1\ndata:\n  a: |\n{}kind: ConfigMap\n", lines.replace(" \n", " &lt;\n"));
    assert!(undressed(&prefixed("> 2026-06-01T11:59:02.4100731Z ", &dump)) == dump);
    let endless = format!("{{\"kind\": \"{}\"}}\n", "> é".repeat(super::BLOCK));
    assert!(undressed(&format!("{endless}> a\n")) == format!("{endless}a\n"));
}

#[test]
fn a_runners_prefix_within_a_dump_stays() {
    let pod = "apiVersion: v1\nkind: Pod\nmetadata:\n  name: a\nnote: |\n  [11:59:02] : [Step 3/5] Events:\n";
    assert_eq!(read(pod).objects[0].1["note"], "[11:59:02] : [Step 3/5] Events:\n");
}
