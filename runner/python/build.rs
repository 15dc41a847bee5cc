//! Puts the package's Python files where a plugin's `pyproject.toml` can have maturin fetch them.

use std::path::PathBuf;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=buccaneer");
    let out = PathBuf::from(env::var_os("OUT_DIR").ok_or(io::ErrorKind::NotFound)?);
    for entry in fs::read_dir("buccaneer")? {
        let entry = entry?;
        if (entry.path().extension()).is_some_and(|ending| ending == "py" || ending == "pyi") {
            fs::copy(entry.path(), out.join(entry.file_name()))?;
        }
    }
    Ok(())
}
