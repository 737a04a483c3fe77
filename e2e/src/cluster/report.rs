//! What a person needs to see when a wait fails.

use super::Cluster;
use crate::process::tail;

impl Cluster {
    /// The objects of a namespace (`""` for all), the end of each controller's log, and any server that died.
    pub async fn report(&self, namespace: &str) -> String {
        let scope = if namespace.is_empty() { "--all-namespaces".into() } else { format!("--namespace={namespace}") };
        let mut report = String::new();
        for kinds in ["pods,pvc", "volumediagnoses", "events --field-selector=type=Warning"] {
            report += &tail(&self.table(&format!("{kinds} {scope} -o wide")).await, 25);
        }
        let attachments = self.table("volumeattachments --no-headers").await;
        report.extend(attachments.lines().filter(|line| line.contains(namespace)).map(|line| format!("{line}\n")));

        for entry in std::fs::read_dir(self.folder()).into_iter().flatten().flatten() {
            let name = entry.file_name().to_string_lossy().into_owned();
            if name.starts_with("volume-doctor-") && name.ends_with(".log") {
                report += &format!("{name}:\n{}", tail(&std::fs::read_to_string(entry.path()).unwrap_or_default(), 8));
            }
        }
        for server in self.other_servers.iter().filter(|server| server.exit_status().is_some()) {
            report += &format!("A server has exited:\n{}", server.log_tail());
        }
        report
    }

    async fn table(&self, arguments: &str) -> String {
        let table = self.shell(&format!("kubectl get --request-timeout=10s {arguments}")).await;
        table.unwrap_or_else(|error| format!("{error:#}\n"))
    }
}
