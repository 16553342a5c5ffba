//! Object files of other platforms. The tests of `cargo fsm` cover those of the host.

use explicit_fsm_sizes::build::{Build, Target};
use explicit_fsm_sizes::report::Report;
use explicit_fsm_source::{Error, on_large_stack};
use std::path::{Path, PathBuf};

fn folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/files")
}

fn measure(object: PathBuf) -> Result<Report, Error> {
    let target = Target { crate_name: "tiny".into(), root_file: folder().join("tiny.rs"), object };
    let build = Build { root: folder(), targets: vec![target], ..Build::default() };
    on_large_stack(|| explicit_fsm_sizes::measure(&build, &[]))
}

#[test]
fn mach_o_and_32_bit_elf_are_read() {
    for file in ["aarch64-apple-darwin.o", "armv7-linux-androideabi.o"] {
        let report = measure(folder().join(file)).unwrap();
        let [(id, state, value)] = report.chain(report.ranking[0])[..] else {
            panic!("{report:?}")
        };
        assert_eq!((&*report.futures[id].name, report.futures[id].bytes), ("Link::read", 301));
        assert_eq!((&*state.name, state.place.line), ("Pending", 16));
        assert!(state.values[1].offset >= 300, "{state:?}");
        assert_eq!(
            (value.name.as_deref(), &*value.ty, value.line),
            (Some("buffer"), "[u8; 300]", 15)
        );
    }
}

#[test]
fn other_formats_are_named() {
    let message = |file| measure(folder().join(file)).unwrap_err().message;
    assert!(message("x86_64-pc-windows-msvc.o").contains("MSVC's format"));
    assert!(message("tiny.rs").contains("format of object file is not supported"));
}

#[test]
fn a_file_that_is_cut_short_is_an_error() {
    let whole = std::fs::read(folder().join("armv7-linux-androideabi.o")).unwrap();
    let cut = Path::new(env!("CARGO_TARGET_TMPDIR")).join("cut.o");
    std::fs::write(&cut, &whole[..whole.len() / 2]).unwrap();
    assert!(measure(cut).unwrap_err().message.starts_with("cannot read the debug info"));
}
