//! Lists the judged cases for a release build to embed. No other file in `cases` is read, so a
//! snapshot or an editor's lock file cannot break the build.

#[path = "src/harness/tree.rs"]
#[allow(dead_code, reason = "only the harness uses the other items")]
mod tree;

use std::error::Error;
use std::path::Path;
use std::{env, fs};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rustc-check-cfg=cfg(embedded)");
    // Other builds read `cases` at run time, so that adding a case triggers no recompilation.
    if !cfg!(feature = "cli") || env::var("PROFILE")? != "release" {
        println!("cargo::rerun-if-changed=build.rs");
        return Ok(());
    }
    // Watch the whole directory: a new `.snap` file turns an open bug report into a judged case.
    println!("cargo::rerun-if-changed=cases");
    println!("cargo::rustc-cfg=embedded");

    let mut array_entries = String::new();
    for path in tree::list_judged_files(Path::new("cases"))? {
        let path = path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
        let path_expression =
            format!(r#"concat!(env!("CARGO_MANIFEST_DIR"), "/cases/", {path:?})"#);
        array_entries += &format!("({path:?}, include_bytes!({path_expression})),\n");
    }
    fs::write(Path::new(&env::var("OUT_DIR")?).join("embedded.rs"), format!("&[{array_entries}]"))?;
    Ok(())
}
