//! Every kind of archive, under the same limits.

use crate::*;

#[test]
fn each_kind_gives_the_same_files() {
    let files: &Files = &[
        ("./a/lib.rs", b"code"),
        ("a/target/big", b"built"),
        ("a/.git/x", b""),
        ("a/._lib.rs", b""),
    ];
    let tar = tarred(files);
    let mut xz =
        lzma_rust2::XzWriter::new(Vec::new(), lzma_rust2::XzOptions::with_preset(0)).unwrap();
    xz.write_all(&tar).unwrap();
    let desk = Desk::new();
    for (name, bytes) in [
        ("x.tar", tar.clone()),
        ("x.tgz", gzipped(&tar)),
        ("x.TAR.GZ", gzipped(&tar)),
        ("x.tar.xz", xz.finish().unwrap()),
        ("misnamed.zip", gzipped(&tar)),
        ("bzip2.zip", zipped_by(CompressionMethod::Bzip2, files)),
        ("lzma.zip", include_bytes!("lzma.zip").to_vec()),
    ] {
        let class = Class::of_one(&desk.write(name, &bytes), &WORK).unwrap();
        assert_eq!(row(&class.hand_ins[0]), format!("{name} ({name}): a/lib.rs=code"));
    }
}

#[test]
fn a_hand_in_past_a_limit_is_refused_alone() {
    let names: Vec<String> = (0..=10_000).map(|number| format!("{number}.rs")).collect();
    let many: Vec<(&str, &[u8])> = names.iter().map(|name| (&**name, &b""[..])).collect();
    let (whole, huge) = (zipped(&[("lib.rs", b"code")]), vec![0; (64 << 20) + 1]);
    let nested = (0..3).fold(whole.clone(), |inner, _| zipped(&[("inner.zip", &inner)]));
    let class = rows(
        &[
            ("a_1_91_a.zip", &zipped(&[("lib.rs", &huge)])),
            ("b_2_92_a.tgz", &gzipped(&tarred(&[("lib.rs", &huge)]))),
            ("c_3_93_a.tgz", &gzipped(&tarred(&many))),
            ("d_4_94_a.zip", &zipped(&[(&format!("{}lib.rs", "a/".repeat(33)), b"")])),
            ("e_5_95_a.zip", &nested),
            ("f_6_96_a.zip", &whole[..60]),
            ("g_7_97_a.tar", &tarred(&[("lib.rs", &[1; 2000])])[..1000]),
            ("h_8_98_a.rar", b"Rar!"),
            ("i_9_99_a.zip", &whole),
        ],
        "",
    );
    let causes = [
        "64 MiB",
        "64 MiB",
        "10,000 files",
        "32 deep",
        "within archives",
        "damaged",
        "damaged",
        "only zip and tar",
        "=code",
    ];
    assert_eq!(class.len(), causes.len());
    class.iter().zip(causes).for_each(|(row, cause)| assert!(row.contains(cause), "{row}"));
}

#[test]
fn no_path_leaves_the_hand_in_and_a_legacy_encoding_is_read() {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    zip.add_symlink("link", "/", SimpleFileOptions::default()).unwrap();
    for name in ["../../a.rs", "..\\..\\b.rs", "/c.rs", "C:/d.rs", "m#ller.rs"] {
        zip.start_file(name, SimpleFileOptions::default()).unwrap();
    }
    let mut bytes = zip.finish().unwrap().into_inner();
    while let Some(at) = bytes.windows(6).position(|bytes| bytes == b"m#ller") {
        bytes[at + 1] = 0x81;
    }
    let desk = Desk::new();
    let class = Class::of_one(&desk.write("x.zip", &bytes), &WORK).unwrap();
    assert_eq!(
        row(&class.hand_ins[0]),
        "x.zip (x.zip): a.rs=; b.rs=; c.rs=; d.rs=; müller.rs=; links are left out: link"
    );
}
