//! A scenario, and the macros that name each after its function.

use anyhow::Result;
use futures::future::LocalBoxFuture;

/// A test that runs on a fixture `F`.
pub struct Scenario<F> {
    pub name: String,
    pub body: for<'f> fn(&'f F) -> LocalBoxFuture<'f, Result<()>>,
}

/// Lists async functions that take the group's fixture, or what it dereferences to. Each is named `module::function`.
///
/// `function("case", more…)` passes those arguments after the fixture, and is named `module::function::case`.
#[macro_export]
macro_rules! scenarios {
    ($($($function:ident)::+ $(($case:literal $(, $argument:expr)* $(,)?))?),+ $(,)?) => {
        vec![$($crate::suite::Scenario {
            name: $crate::scenario_name!($($function)+ $(, $case)?),
            body: |fixture| Box::pin(async move { $($function)::+(fixture $(, $case $(, $argument)*)?).await }),
        }),+]
    };
}

/// Lists async functions that take nothing, for [`Suite::add_each`](crate::suite::Suite::add_each).
#[macro_export]
macro_rules! standalone {
    ($($($function:ident)::+),+ $(,)?) => {
        vec![$($crate::suite::Scenario {
            name: $crate::scenario_name!($($function)+),
            body: |()| Box::pin($($function)::+()),
        }),+]
    };
}

/// As libtest does, it leaves out the crate.
#[doc(hidden)]
#[macro_export]
macro_rules! scenario_name {
    ($($segment:ident)+ $(, $case:literal)?) => {{
        let segments = module_path!().split("::").skip(1).chain([$(stringify!($segment)),+ $(, $case)?]);
        segments.collect::<Vec<_>>().join("::").replace('-', "_")
    }};
}
