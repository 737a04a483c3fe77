use crate::wording::prelude::*;

pub const ENTRY: Entry = Entry {
    meaning: "The driver cannot reach the provider's control API.",
    shows: "Refused connections, DNS failures, TLS errors or 502 to 504 responses.",
    waiting: "Yes in an outage; no for a wrong address, certificate or firewall rule.",
    remedy: "Check the provider's status, then the endpoint, DNS, proxy, trusted certificates and egress rules as the
        driver's Pod sees them.",
    avoid: "Do not restart Pods whose volumes work: they may not get them back until the API returns. Do not turn off
        certificate checks.",
    blame: Blame::Driver,
};

pub fn advice(names: &Names) -> Advice {
    let verdict = format!("{} because {} cannot reach its provider's API", names.blocked(), names.the_driver());
    Advice::new(verdict).outlook(Outlook::Unknown).steps([
        storage_system::backend(names, "Check that the provider or storage system is up."),
        Step::new(
            "Check the address in the error as the driver's Pod sees it: DNS, proxy, egress rules and trusted \
             certificates. Leave Pods whose volumes work running meanwhile.",
        ),
    ])
}
